// A token that is read after its loop is dropped by later iterations.
// RUN: %exits(1) bufx-lint %s | FileCheck %s
// CHECK: error: {{.*}}[in-flight]

func.func @f(%stop: memref<4xi1>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %a = memref.alloc() : memref<4xf32>
  cf.br ^head(%c0 : index)
^head(%i: index):
  %more = arith.cmpi slt, %i, %c4 : index
  cf.cond_br %more, ^body, ^never
^body:
  %t = async.execute {
    memref.store %x, %a[%i] : memref<4xf32>
    async.yield
  }
  %s = memref.load %stop[%i] : memref<4xi1>
  cf.cond_br %s, ^done, ^next
^next:
  %first = arith.cmpi eq, %i, %c0 : index
  scf.if %first {
    async.await %t : !async.token
  }
  %j = arith.addi %i, %c1 : index
  cf.br ^head(%j : index)
^done:
  async.await %t : !async.token
  memref.dealloc %a : memref<4xf32>
  return
^never:
  memref.dealloc %a : memref<4xf32>
  return
}
