// The whole report of a leak on one branch.
// RUN: %exits(1) bufx-lint - < %s \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace

func.func @f(%c: i1) {
  %a = memref.alloc() : memref<4xf32>
  scf.if %c {
    memref.dealloc %a : memref<4xf32>
  }
  return
}

//      CHECK:<stdin>:6:8: error: %a is never freed when %c is false [leak]
// CHECK-NEXT:    6 |   %a = memref.alloc() : memref<4xf32>
// CHECK-NEXT:      |        ^
// CHECK-NEXT:<stdin>:7:3: note: %c is false here
// CHECK-NEXT:    7 |   scf.if %c {
// CHECK-NEXT:      |   ^
// CHECK-NEXT:<stdin>:8:5: note: this op, the last to name it, is not reached
// CHECK-NEXT:    8 |     memref.dealloc %a : memref<4xf32>
// CHECK-NEXT:      |     ^
// CHECK-NEXT:<stdin>:6:8: witness: call @f with %c = false
// CHECK-NEXT:faulty: 1 error (1 function, 1 allocation)
