// A task may wait for a group that is filled after the task starts.
// RUN: bufx-lint --allow-unproved %s | FileCheck %s

func.func private @use(memref<4xf32>)
func.func @f() {
  %c1 = arith.constant 1 : index
  %a = memref.alloc() : memref<4xf32>
  %g = async.create_group %c1 : !async.group
  %t = async.execute {
    func.call @use(%a) : (memref<4xf32>) -> ()
    async.yield
  }
  %w = async.execute {
    async.await_all %g
    memref.dealloc %a : memref<4xf32>
    async.yield
  }
  %k = async.add_to_group %t, %g : !async.token
  async.await %w : !async.token
  return
}

// CHECK: {{^(proved|unproved)}}:
