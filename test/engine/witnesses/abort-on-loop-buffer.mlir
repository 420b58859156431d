// The buffer that the loop leaves always fails the assertion.
// RUN: bufx-lint %s | FileCheck %s
// CHECK: {{^}}proved:

func.func @f() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %t = arith.constant true
  %no = arith.constant false
  %a = memref.alloca() : memref<i1>
  %b = memref.alloca() : memref<i1>
  memref.store %t, %a[] : memref<i1>
  memref.store %no, %b[] : memref<i1>
  cf.br ^h(%c0 : index)
^h(%i: index):
  %c = arith.cmpi slt, %i, %c4 : index
  %k = arith.cmpi ne, %i, %c4 : index
  %s = arith.select %k, %a, %b : memref<i1>
  cf.cond_br %c, ^b, ^e
^b:
  %j = arith.addi %i, %c1 : index
  cf.br ^h(%j : index)
^e:
  %ok = memref.load %s[] : memref<i1>
  cf.assert %ok, "x"
  memref.dealloc %a : memref<i1>
  return
}
