// The group may be waited for before the task adds to it.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[in-flight]

func.func @f() {
  %c0 = arith.constant 0 : index
  %c7_i32 = arith.constant 7 : i32
  %alloc = memref.alloc() : memref<4xi32>
  %0 = async.create_group %c0 : !async.group
  %token = async.execute {
    memref.store %c7_i32, %alloc[%c0] : memref<4xi32>
    async.yield
  }
  %token_0 = async.execute {
    %1 = async.add_to_group %token, %0 : !async.token
    async.yield
  }
  async.await_all %0
  memref.dealloc %alloc : memref<4xi32>
  async.await %token_0 : !async.token
  return
}
