// The last iteration's flag always fails the assertion.
// RUN: bufx-lint %s | FileCheck %s
// CHECK: {{^}}proved:

func.func @f() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c9 = arith.constant 9 : index
  %stack = memref.alloca() : memref<4xf32>
  cf.br ^head(%c0 : index)
^head(%i: index):
  %more = arith.cmpi slt, %i, %c9 : index
  %ok = arith.cmpi slt, %i, %c4 : index
  cf.cond_br %more, ^body, ^done
^body:
  %j = arith.addi %i, %c1 : index
  cf.br ^head(%j : index)
^done:
  %past = arith.cmpi sgt, %c9, %c4 : index
  cf.assert %ok, "too long"
  memref.dealloc %stack : memref<4xf32>
  return
}
