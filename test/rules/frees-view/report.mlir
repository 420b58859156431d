// The whole report of freeing a subview.
// RUN: bufx-lint - < %s \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace

func.func @f() {
  %a = memref.alloc() : memref<4xf32>
  %v = memref.subview %a[0] [2] [1] : memref<4xf32> to memref<2xf32, strided<[1]>>
  memref.dealloc %v : memref<2xf32, strided<[1]>>
  return
}

//      CHECK:<stdin>:8:3: warning: %v is freed, but is only a view of its buffer [frees-view]
// CHECK-NEXT:    8 |   memref.dealloc %v : memref<2xf32, strided<[1]>>
// CHECK-NEXT:      |   ^
// CHECK-NEXT:<stdin>:6:8: note: %a is allocated here
// CHECK-NEXT:    6 |   %a = memref.alloc() : memref<4xf32>
// CHECK-NEXT:      |        ^
// CHECK-NEXT:<stdin>:8:3: witness: call @f
//      CHECK:proved: no lifetime error on any input, 1 warning (1 function, 1 allocation)
