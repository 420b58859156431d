// An ownership flag is followed through memory.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean(%early: i1) {
  %true = arith.constant true
  %false = arith.constant false
  %owned = memref.alloca() : memref<i1>
  memref.store %true, %owned[] : memref<i1>
  %a = memref.alloc() : memref<4xf32>
  scf.if %early {
    memref.dealloc %a : memref<4xf32>
    memref.store %false, %owned[] : memref<i1>
  }
  %still = memref.load %owned[] : memref<i1>
  scf.if %still {
    memref.dealloc %a : memref<4xf32>
  }
  return
}

func.func @faulty(%early: i1) {
  %true = arith.constant true
  %owned = memref.alloca() : memref<i1>
  memref.store %true, %owned[] : memref<i1>
  %a = memref.alloc() : memref<4xf32>
  scf.if %early {
    memref.dealloc %a : memref<4xf32>
  }
  %still = memref.load %owned[] : memref<i1>
  scf.if %still {
    // CHECK: :[[@LINE+2]]:5: error: {{.*}} [double-free]
    // CHECK-NEXT: witness: call @faulty with %early = true{{$}}
    memref.dealloc %a : memref<4xf32>
  }
  return
}
// CHECK: {{^}}faulty:
