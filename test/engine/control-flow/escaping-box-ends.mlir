// A box that is read after its loop still lets go of its buffer.
// RUN: %exits(1) bufx-lint %s | FileCheck %s
// CHECK: error: {{.*}}[leak]

func.func @f(%go: i1, %c: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %s = memref.alloca() : memref<memref<4xf32>>
  %t = memref.alloca() : memref<memref<4xf32>>
  cf.cond_br %go, ^start, ^end
^start:
  %a = memref.alloc() : memref<4xf32>
  memref.store %a, %s[] : memref<memref<4xf32>>
  memref.store %a, %t[] : memref<memref<4xf32>>
  cf.br ^head(%c0 : index)
^head(%i: index):
  %box = arith.select %c, %s, %t : memref<memref<4xf32>>
  %more = arith.cmpi slt, %i, %c2 : index
  cf.cond_br %more, ^body, ^done
^body:
  memref.store %a, %box[] : memref<memref<4xf32>>
  %j = arith.addi %i, %c1 : index
  cf.br ^head(%j : index)
^done:
  %b = memref.load %box[] : memref<memref<4xf32>>
  cf.br ^end
^end:
  return
}
