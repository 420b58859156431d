// A loop that includes its bound ends, and so does its task.
// RUN: bufx-lint %s | FileCheck %s
// CHECK: {{^}}proved:

func.func private @fill(%a: memref<?xf32>, %n: index, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  cf.br ^head(%c0 : index)
^head(%i: index):
  %more = arith.cmpi sle, %i, %n : index
  cf.cond_br %more, ^body, ^done
^body:
  memref.store %x, %a[%i] : memref<?xf32>
  %j = arith.addi %i, %c1 : index
  cf.br ^head(%j : index)
^done:
  return
}
func.func @f(%n: index, %m: index, %x: f32) {
  %a = memref.alloc(%m) : memref<?xf32>
  %t = async.execute {
    func.call @fill(%a, %n, %x) : (memref<?xf32>, index, f32) -> ()
    async.yield
  }
  async.await %t : !async.token
  memref.dealloc %a : memref<?xf32>
  return
}
