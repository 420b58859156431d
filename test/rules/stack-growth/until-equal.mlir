// The loop ends when its counter meets an argument.
// RUN: %exits(1) bufx-lint --error=stack-growth %s | FileCheck %s
// CHECK: error: {{.*}}[stack-growth]

func.func @f(%arg0: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  cf.br ^bb1(%c0 : index)
^bb1(%0: index):  // 2 preds: ^bb0, ^bb2
  %1 = arith.cmpi ne, %0, %arg0 : index
  cf.cond_br %1, ^bb2, ^bb3
^bb2:  // pred: ^bb1
  %alloca = memref.alloca() : memref<4xf32>
  %2 = arith.addi %0, %c1 : index
  cf.br ^bb1(%2 : index)
^bb3:  // pred: ^bb1
  return
}
