// The private buffer that fusion makes for the producer is never freed.
// RUN: %exits(1) bufx-lint %s --affine-loop-fusion | FileCheck %s
// CHECK: error: pass affine-loop-fusion: {{.*}} [leak]

func.func @f(%A: memref<16xi32>, %x: i32) {
  affine.for %i = 0 to 8 {
    affine.store %x, %A[%i] : memref<16xi32>
  }
  affine.for %i = 0 to 8 step 2 {
    %y = affine.load %A[%i + 1] : memref<16xi32>
  }
  return
}
