// A negative index is large when compared without sign.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean(%n: index) {
  %c4 = arith.constant 4 : index
  %a = memref.alloc() : memref<4xf32>
  %low = arith.cmpi ult, %n, %c4 : index
  %high = arith.cmpi uge, %n, %c4 : index
  scf.if %low {
    memref.dealloc %a : memref<4xf32>
  }
  scf.if %high {
    memref.dealloc %a : memref<4xf32>
  }
  return
}

func.func @faulty(%n: index) {
  %c4 = arith.constant 4 : index
  // CHECK: :[[@LINE+2]]:8: error: {{.*}} [leak]
  // CHECK-NEXT: witness: call @faulty with %n = -1{{$}}
  %a = memref.alloc() : memref<4xf32>
  %low = arith.cmpi ult, %n, %c4 : index
  %high = arith.cmpi sge, %n, %c4 : index
  scf.if %low {
    memref.dealloc %a : memref<4xf32>
  }
  scf.if %high {
    memref.dealloc %a : memref<4xf32>
  }
  return
}
// CHECK: {{^}}faulty:
