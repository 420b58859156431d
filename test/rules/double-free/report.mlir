// The whole report of a double free through a select.
// RUN: %exits(1) bufx-lint - < %s \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace

func.func @f(%c: i1) {
  %a = memref.alloc() : memref<4xf32>
  %s = memref.alloca() : memref<4xf32>
  %r = arith.select %c, %a, %s : memref<4xf32>
  memref.dealloc %a : memref<4xf32>
  scf.if %c {
    memref.dealloc %r : memref<4xf32>
  }
  return
}

//      CHECK:<stdin>:11:5: error: %r is freed twice when %c is true [double-free]
// CHECK-NEXT:   11 |     memref.dealloc %r : memref<4xf32>
// CHECK-NEXT:      |     ^
// CHECK-NEXT:<stdin>:6:8: note: %a is allocated here
// CHECK-NEXT:    6 |   %a = memref.alloc() : memref<4xf32>
// CHECK-NEXT:      |        ^
// CHECK-NEXT:<stdin>:10:3: note: %c is true here
// CHECK-NEXT:   10 |   scf.if %c {
// CHECK-NEXT:      |   ^
// CHECK-NEXT:<stdin>:9:3: note: it was first freed here
// CHECK-NEXT:    9 |   memref.dealloc %a : memref<4xf32>
// CHECK-NEXT:      |   ^
// CHECK-NEXT:<stdin>:11:5: witness: call @f with %c = true
// CHECK-NEXT:faulty: 1 error (1 function, 2 allocations)
