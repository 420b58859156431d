// The whole report of a read through a view of a freed buffer.
// RUN: %exits(1) bufx-lint - < %s \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace

func.func @f() -> f32 {
  %c0 = arith.constant 0 : index
  %a = memref.alloc() : memref<4xf32>
  %v = memref.cast %a : memref<4xf32> to memref<?xf32>
  memref.dealloc %a : memref<4xf32>
  %x = memref.load %v[%c0] : memref<?xf32>
  return %x : f32
}

//      CHECK:<stdin>:10:8: error: %v is used after it was freed [use-after-free]
// CHECK-NEXT:   10 |   %x = memref.load %v[%c0] : memref<?xf32>
// CHECK-NEXT:      |        ^
// CHECK-NEXT:<stdin>:7:8: note: %a is allocated here
// CHECK-NEXT:    7 |   %a = memref.alloc() : memref<4xf32>
// CHECK-NEXT:      |        ^
// CHECK-NEXT:<stdin>:9:3: note: it was freed here
// CHECK-NEXT:    9 |   memref.dealloc %a : memref<4xf32>
// CHECK-NEXT:      |   ^
// CHECK-NEXT:<stdin>:10:8: witness: call @f
// CHECK-NEXT:<stdin>:9:1: fix-it: delete this
// CHECK-NEXT:<stdin>:11:1: fix-it: insert `memref.dealloc %a : memref<4xf32>`
// CHECK-NEXT:faulty: 1 error (1 function, 1 allocation)
