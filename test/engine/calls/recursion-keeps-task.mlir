// A buffer is still in flight when a recursion hands it back.
// RUN: %exits(1) bufx-lint %s | FileCheck %s

func.func private @use(memref<4xf32>)
func.func private @id(%n: index, %a: memref<4xf32>) -> memref<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %z = arith.cmpi sle, %n, %c0 : index
  %r = scf.if %z -> memref<4xf32> {
    scf.yield %a : memref<4xf32>
  } else {
    %m = arith.subi %n, %c1 : index
    %q = func.call @id(%m, %a) : (index, memref<4xf32>) -> memref<4xf32>
    scf.yield %q : memref<4xf32>
  }
  return %r : memref<4xf32>
}

func.func @f(%n: index) {
  %x = memref.alloc() : memref<4xf32>
  %t = async.execute {
    func.call @use(%x) : (memref<4xf32>) -> ()
    async.yield
  }
  %y = func.call @id(%n, %x) : (index, memref<4xf32>) -> memref<4xf32>
  // CHECK: :[[@LINE+2]]:3: error: {{.*}} [in-flight]
  // CHECK: witness: call @f with %n = 0
  memref.dealloc %y : memref<4xf32>
  async.await %t : !async.token
  return
}
