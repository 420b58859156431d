// A store leaves a loop that may run no iteration.
// RUN: %exits(1) bufx-lint %s --affine-loop-invariant-code-motion | FileCheck %s
// CHECK: error: pass affine-loop-invariant-code-motion: {{.*}} [speculation]

func.func @f(%A: memref<4xi32>, %x: i32, %n: index) {
  affine.for %i = 0 to %n {
    affine.store %x, %A[0] : memref<4xi32>
  }
  return
}
