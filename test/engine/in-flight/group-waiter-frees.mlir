// The free waits for a task that starts later, so no witness may put it first.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[use-after-free]

func.func @f(%x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.alloc() : memref<4xf32>
  %g = async.create_group %c1 : !async.group
  %cleanup = async.execute {
    async.await_all %g
    memref.dealloc %a : memref<4xf32>
    async.yield
  }
  %t = async.execute {
    memref.store %x, %a[%c0] : memref<4xf32>
    async.yield
  }
  %r = async.add_to_group %t, %g : !async.token
  async.await %cleanup : !async.token
  return
}
