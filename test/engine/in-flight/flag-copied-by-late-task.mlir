// The first task runs last, and copies what the second has stored.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f() {
  %c1 = arith.constant 1 : index
  %false = arith.constant false
  %true = arith.constant true
  %flag = memref.alloca() : memref<i1>
  %own = memref.alloca() : memref<i1>
  memref.store %false, %flag[] : memref<i1>
  %g = async.create_group %c1 : !async.group
  %t = async.execute {
    async.await_all %g
    memref.copy %flag, %own : memref<i1> to memref<i1>
    async.yield
  }
  %u = async.execute {
    memref.store %true, %flag[] : memref<i1>
    async.yield
  }
  %r = async.add_to_group %u, %g : !async.token
  async.await %t : !async.token
  async.await %u : !async.token
  %v = memref.load %own[] : memref<i1>
  %a = memref.alloc() : memref<4xf32>
  scf.if %v { memref.dealloc %a : memref<4xf32> }
  memref.dealloc %a : memref<4xf32>
  return
}

// CHECK: unproved: {{.*}} [double-free]
// CHECK: {{^}}unproved:
