// A load leaves a loop that writes its cell through a view.
// RUN: %exits(1) bufx-lint %s --affine-loop-invariant-code-motion | FileCheck %s
// CHECK: error: pass affine-loop-invariant-code-motion: {{.*}} [clobber]

func.func @f(%A: memref<4xi32>) {
  %view = memref.cast %A : memref<4xi32> to memref<?xi32>
  affine.for %i = 0 to 4 {
    %x = affine.load %A[0] : memref<4xi32>
    %y = arith.addi %x, %x : i32
    affine.store %y, %view[%i] : memref<?xi32>
  }
  return
}
