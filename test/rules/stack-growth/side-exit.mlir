// A second exit bounds the loop.
// RUN: bufx-lint --error=stack-growth %s | FileCheck %s
// CHECK: {{^}}proved:

func.func @f(%arg0: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c100 = arith.constant 100 : index
  cf.br ^bb1(%c0 : index)
^bb1(%0: index):  // 2 preds: ^bb0, ^bb2
  %1 = arith.cmpi slt, %0, %arg0 : index
  cf.cond_br %1, ^bb2, ^bb3
^bb2:  // pred: ^bb1
  %alloca = memref.alloca() : memref<4xf32>
  %2 = arith.addi %0, %c1 : index
  %3 = arith.cmpi sge, %0, %c100 : index
  cf.cond_br %3, ^bb3, ^bb1(%2 : index)
^bb3:  // 2 preds: ^bb1, ^bb2
  return
}
