// The whole report of an alloca in a loop of unknown length.
// RUN: bufx-lint - < %s \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace

func.func @f(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %a = memref.alloca() : memref<4xf32>
  }
  return
}

//      CHECK:<stdin>:9:10: warning: %a grows the stack in each iteration, without bound [stack-growth]
// CHECK-NEXT:    9 |     %a = memref.alloca() : memref<4xf32>
// CHECK-NEXT:      |          ^
// CHECK-NEXT:<stdin>:8:3: note: this loop releases no stack: hoist the alloca, or wrap the body in memref.alloca_scope
// CHECK-NEXT:    8 |   scf.for %i = %c0 to %n step %c1 {
// CHECK-NEXT:      |   ^
//      CHECK:proved: no lifetime error on any input, 1 warning (1 function, 1 allocation)
