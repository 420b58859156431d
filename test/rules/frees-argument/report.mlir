// The whole report of an entry function that frees its argument.
// RUN: bufx-lint - < %s \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace

func.func @f(%a: memref<4xf32>) {
  memref.dealloc %a : memref<4xf32>
  return
}

//      CHECK:<stdin>:6:3: warning: %a is freed, but belongs to the caller [frees-argument]
// CHECK-NEXT:    6 |   memref.dealloc %a : memref<4xf32>
// CHECK-NEXT:      |   ^
// CHECK-NEXT:<stdin>:5:14: note: %a is an argument of the entry function
// CHECK-NEXT:    5 | func.func @f(%a: memref<4xf32>) {
// CHECK-NEXT:      |              ^
// CHECK-NEXT:<stdin>:6:3: witness: call @f
//      CHECK:proved: no lifetime error on any input, 1 warning (1 function, 0 allocations)
