// The whole report of a free before the task is awaited.
// RUN: %exits(1) bufx-lint - < %s \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace

func.func @f(%x: f32) {
  %c0 = arith.constant 0 : index
  %a = memref.alloc() : memref<4xf32>
  %t = async.execute {
    memref.store %x, %a[%c0] : memref<4xf32>
    async.yield
  }
  memref.dealloc %a : memref<4xf32>
  async.await %t : !async.token
  return
}

//      CHECK:<stdin>:12:3: error: %a is freed while work on it is in flight [in-flight]
// CHECK-NEXT:   12 |   memref.dealloc %a : memref<4xf32>
// CHECK-NEXT:      |   ^
// CHECK-NEXT:<stdin>:7:8: note: %a is allocated here
// CHECK-NEXT:    7 |   %a = memref.alloc() : memref<4xf32>
// CHECK-NEXT:      |        ^
// CHECK-NEXT:<stdin>:8:8: note: nothing has waited for this yet
// CHECK-NEXT:    8 |   %t = async.execute {
// CHECK-NEXT:      |        ^
// CHECK-NEXT:<stdin>:12:3: witness: call @f
// CHECK-NEXT:faulty: 1 error (1 function, 1 allocation)
