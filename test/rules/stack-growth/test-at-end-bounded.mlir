// The test after the alloca bounds it all the same.
// RUN: bufx-lint --error=stack-growth %s | FileCheck %s
// CHECK: {{^}}proved:

func.func @f() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c100 = arith.constant 100 : index
  cf.br ^bb1(%c0 : index)
^bb1(%0: index):  // 2 preds: ^bb0, ^bb1
  %alloca = memref.alloca() : memref<4xf32>
  %1 = arith.addi %0, %c1 : index
  %2 = arith.cmpi slt, %1, %c100 : index
  cf.cond_br %2, ^bb1(%1 : index), ^bb2
^bb2:  // pred: ^bb1
  return
}
