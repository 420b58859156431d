// An affine.if set agrees with the comparison that means the same.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean(%n: index) {
  %c5 = arith.constant 5 : index
  %a = memref.alloc() : memref<4xf32>
  affine.if affine_set<()[n] : (n - 5 >= 0)>()[%n] {
    memref.dealloc %a : memref<4xf32>
  }
  %low = arith.cmpi slt, %n, %c5 : index
  scf.if %low {
    memref.dealloc %a : memref<4xf32>
  }
  return
}

func.func @faulty(%n: index) {
  %c5 = arith.constant 5 : index
  %a = memref.alloc() : memref<4xf32>
  affine.if affine_set<()[n] : (n - 4 >= 0)>()[%n] {
    memref.dealloc %a : memref<4xf32>
  }
  %low = arith.cmpi slt, %n, %c5 : index
  scf.if %low {
    // CHECK: :[[@LINE+2]]:5: error: {{.*}} [double-free]
    // CHECK-NEXT: witness: call @faulty with %n = 4{{$}}
    memref.dealloc %a : memref<4xf32>
  }
  return
}
// CHECK: {{^}}faulty:
