// The parent may read the flag before the task sets it.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: %a may never be freed

func.func @f() {
  %true = arith.constant true
  %false = arith.constant false
  %flag = memref.alloca() : memref<i1>
  memref.store %false, %flag[] : memref<i1>
  %a = memref.alloc() : memref<4xf32>
  %t = async.execute {
    memref.store %true, %flag[] : memref<i1>
    async.yield
  }
  %v = memref.load %flag[] : memref<i1>
  async.await %t : !async.token
  scf.if %v {
    memref.dealloc %a : memref<4xf32>
  }
  return
}
