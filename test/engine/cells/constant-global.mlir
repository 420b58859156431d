// The cells of a constant global are known.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

memref.global "private" constant @owns : memref<2xi1> = dense<[true, false]>

func.func @clean() {
  %c0 = arith.constant 0 : index
  %g = memref.get_global @owns : memref<2xi1>
  %owned = memref.load %g[%c0] : memref<2xi1>
  %a = memref.alloc() : memref<4xf32>
  scf.if %owned {
    memref.dealloc %a : memref<4xf32>
  }
  return
}

func.func @faulty() {
  %c1 = arith.constant 1 : index
  %g = memref.get_global @owns : memref<2xi1>
  %owned = memref.load %g[%c1] : memref<2xi1>
  // CHECK: :[[@LINE+2]]:8: error: {{.*}} [leak]
  // CHECK-NEXT: witness: call @faulty{{$}}
  %a = memref.alloc() : memref<4xf32>
  scf.if %owned {
    memref.dealloc %a : memref<4xf32>
  }
  return
}
// CHECK: {{^}}faulty:
