// The task may load the buffer that is stored, and freed, after its start.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[unknown-buffer]

func.func @f() {
  %c0 = arith.constant 0 : index
  %c7_i32 = arith.constant 7 : i32
  %alloc = memref.alloc() : memref<4xi32>
  %alloc_0 = memref.alloc() : memref<4xi32>
  %alloca = memref.alloca() : memref<memref<4xi32>>
  memref.store %alloc, %alloca[] : memref<memref<4xi32>>
  %token = async.execute {
    %0 = memref.load %alloca[] : memref<memref<4xi32>>
    memref.store %c7_i32, %0[%c0] : memref<4xi32>
    async.yield
  }
  memref.store %alloc_0, %alloca[] : memref<memref<4xi32>>
  memref.dealloc %alloc_0 : memref<4xi32>
  async.await %token : !async.token
  memref.dealloc %alloc : memref<4xi32>
  return
}
