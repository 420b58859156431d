// The whole report of freeing a stack buffer.
// RUN: %exits(1) bufx-lint - < %s \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace

func.func @f() {
  %a = memref.alloca() : memref<4xf32>
  memref.dealloc %a : memref<4xf32>
  return
}

//      CHECK:<stdin>:7:3: error: %a is freed, but is on the stack [invalid-free]
// CHECK-NEXT:    7 |   memref.dealloc %a : memref<4xf32>
// CHECK-NEXT:      |   ^
// CHECK-NEXT:<stdin>:6:8: note: %a is allocated on the stack here
// CHECK-NEXT:    6 |   %a = memref.alloca() : memref<4xf32>
// CHECK-NEXT:      |        ^
// CHECK-NEXT:<stdin>:7:3: witness: call @f
// CHECK-NEXT:<stdin>:7:1: fix-it: delete this
// CHECK-NEXT:faulty: 1 error (1 function, 1 allocation)
