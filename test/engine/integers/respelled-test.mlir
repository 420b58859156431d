// n < 8 and n > 7 are each other's negation, while n > 8 leaves a gap.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean(%n: index) {
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  %a = memref.alloc() : memref<4xf32>
  %low = arith.cmpi slt, %n, %c8 : index
  %high = arith.cmpi sgt, %n, %c7 : index
  scf.if %low {
    memref.dealloc %a : memref<4xf32>
  }
  scf.if %high {
    memref.dealloc %a : memref<4xf32>
  }
  return
}

func.func @faulty(%n: index) {
  %c8 = arith.constant 8 : index
  // CHECK: :[[@LINE+2]]:8: error: {{.*}} [leak]
  // CHECK-NEXT: witness: call @faulty with %n = 8{{$}}
  %a = memref.alloc() : memref<4xf32>
  %low = arith.cmpi slt, %n, %c8 : index
  %high = arith.cmpi sgt, %n, %c8 : index
  scf.if %low {
    memref.dealloc %a : memref<4xf32>
  }
  scf.if %high {
    memref.dealloc %a : memref<4xf32>
  }
  return
}
// CHECK: {{^}}faulty:
