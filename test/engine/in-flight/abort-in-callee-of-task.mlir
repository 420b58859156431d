// The buffer may be freed twice before the task aborts.
// RUN: not bufx-lint %s | FileCheck %s

func.func private @check(%c: i1, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  cf.assert %c, "bad"
  %more = arith.cmpi sgt, %n, %c0 : index
  scf.if %more {
    %m = arith.subi %n, %c1 : index
    func.call @check(%c, %m) : (i1, index) -> ()
  }
  return
}
func.func @f(%c: i1, %n: index) {
  %a = memref.alloc() : memref<4xf32>
  %t = async.execute {
    func.call @check(%c, %n) : (i1, index) -> ()
    async.yield
  }
  memref.dealloc %a : memref<4xf32>
  scf.if %c {
  } else {
    memref.dealloc %a : memref<4xf32>
  }
  async.await %t : !async.token
  return
}

// CHECK: unproved: {{.*}} [limit]
// CHECK: {{^}}unproved:
