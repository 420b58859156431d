// The group is full before the second token, so its waiter may end first.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[in-flight]

func.func @f(%x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.alloc() : memref<4xf32>
  %g = async.create_group %c1 : !async.group
  %t0 = async.execute { async.yield }
  %r0 = async.add_to_group %t0, %g : !async.token
  %w = async.execute {
    async.await_all %g
    async.yield
  }
  %t = async.execute {
    memref.store %x, %a[%c0] : memref<4xf32>
    async.yield
  }
  %r = async.add_to_group %t, %g : !async.token
  async.await %w : !async.token
  memref.dealloc %a : memref<4xf32>
  return
}
