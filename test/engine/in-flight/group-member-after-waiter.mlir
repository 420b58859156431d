// A task that waits for a group waits for the tokens that join it later.
// RUN: bufx-lint %s | FileCheck %s
// CHECK: {{^}}proved:

func.func @f() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %b = memref.alloc() : memref<4xf32>
  %g = async.create_group %c1 : !async.group
  %w = async.execute {
    async.await_all %g
    async.yield
  }
  %m = async.execute {
    %v = memref.load %b[%c0] : memref<4xf32>
    async.yield
  }
  %r = async.add_to_group %m, %g : !async.token
  async.await %w : !async.token
  memref.dealloc %b : memref<4xf32>
  async.await %m : !async.token
  return
}
