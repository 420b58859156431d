// A buffer that is on the heap on one branch may be freed on that branch only.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean(%big: i1) {
  %small = memref.alloca() : memref<4xf32>
  %a = scf.if %big -> memref<4xf32> {
    %heap = memref.alloc() : memref<4xf32>
    scf.yield %heap : memref<4xf32>
  } else {
    scf.yield %small : memref<4xf32>
  }
  scf.if %big {
    memref.dealloc %a : memref<4xf32>
  }
  return
}

func.func @faulty(%big: i1) {
  %small = memref.alloca() : memref<4xf32>
  %a = scf.if %big -> memref<4xf32> {
    %heap = memref.alloc() : memref<4xf32>
    scf.yield %heap : memref<4xf32>
  } else {
    scf.yield %small : memref<4xf32>
  }
  // CHECK: :[[@LINE+2]]:3: error: {{.*}} [invalid-free]
  // CHECK-NEXT: witness: call @faulty with %big = false{{$}}
  memref.dealloc %a : memref<4xf32>
  return
}
// CHECK: {{^}}faulty:
