// The whole report of returning an argument.
// RUN: bufx-lint --enable=returns-borrowed - < %s \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace

func.func @f(%a: memref<4xf32>) -> memref<4xf32> {
  return %a : memref<4xf32>
}

//      CHECK:<stdin>:6:3: warning: %a is returned, but is not the function's to give away [returns-borrowed]
// CHECK-NEXT:    6 |   return %a : memref<4xf32>
// CHECK-NEXT:      |   ^
// CHECK-NEXT:<stdin>:5:14: note: %a is an argument of the entry function
// CHECK-NEXT:    5 | func.func @f(%a: memref<4xf32>) -> memref<4xf32> {
// CHECK-NEXT:      |              ^
// CHECK-NEXT:<stdin>:6:3: witness: call @f
//      CHECK:proved: no lifetime error on any input, 1 warning (1 function, 0 allocations)
