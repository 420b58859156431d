// The first task runs last, and sees what the function left in the flag.
// RUN: not bufx-lint %s | FileCheck %s

func.func private @ext(memref<i1>)
func.func @f() {
  %c1 = arith.constant 1 : index
  %false = arith.constant false
  %flag = memref.alloca() : memref<i1>
  memref.store %false, %flag[] : memref<i1>
  %g = async.create_group %c1 : !async.group
  %t = async.execute {
    async.await_all %g
    %v = memref.load %flag[] : memref<i1>
    scf.if %v {
      %a = memref.alloc() : memref<4xf32>
      memref.dealloc %a : memref<4xf32>
      memref.dealloc %a : memref<4xf32>
    }
    async.yield
  }
  %u = async.execute {
    func.call @ext(%flag) : (memref<i1>) -> ()
    async.yield
  }
  %r = async.add_to_group %u, %g : !async.token
  async.await %t : !async.token
  async.await %u : !async.token
  return
}

// CHECK: unproved: {{.*}} [double-free]
// CHECK: {{^}}unproved:
