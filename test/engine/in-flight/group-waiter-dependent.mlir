// The free comes after a wait for a task that starts later, so no witness may
// put it first.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[use-after-free]

func.func @f() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %b = memref.alloc() : memref<4xf32>
  %g = async.create_group %c1 : !async.group
  %w = async.execute {
    async.await_all %g
    async.yield
  }
  %x = async.execute [%w] {
    memref.dealloc %b : memref<4xf32>
    async.yield
  }
  %m = async.execute {
    %v = memref.load %b[%c0] : memref<4xf32>
    async.yield
  }
  %r = async.add_to_group %m, %g : !async.token
  async.await %x : !async.token
  return
}
