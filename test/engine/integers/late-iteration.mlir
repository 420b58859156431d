// A fault in iteration 50,000 is found, and its absence is proved.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean(%n: index) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c50000 = arith.constant 50000 : index
  %a = memref.alloc() : memref<4xf32>
  scf.for %i = %c0 to %n step %c3 {
    %late = arith.cmpi eq, %i, %c50000 : index
    scf.if %late {
      memref.dealloc %a : memref<4xf32>
    }
  }
  memref.dealloc %a : memref<4xf32>
  return
}

func.func @faulty(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c50000 = arith.constant 50000 : index
  %a = memref.alloc() : memref<4xf32>
  scf.for %i = %c0 to %n step %c1 {
    %late = arith.cmpi eq, %i, %c50000 : index
    scf.if %late {
      memref.dealloc %a : memref<4xf32>
    }
  }
  // CHECK: :[[@LINE+2]]:3: error: {{.*}} [double-free]
  // CHECK-NEXT: witness: call @faulty with %n = 50001{{$}}
  memref.dealloc %a : memref<4xf32>
  return
}
// CHECK: {{^}}faulty:
