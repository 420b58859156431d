// The dependence analysis takes a buffer and its view to be unrelated.
// RUN: %exits(1) bufx-lint %s --affine-parallelize | FileCheck %s
// CHECK: error: pass affine-parallelize: {{.*}} [race]

func.func @f(%A: memref<8xi32>) {
  %view = memref.cast %A : memref<8xi32> to memref<?xi32>
  affine.for %i = 0 to 7 {
    %x = affine.load %view[%i] : memref<?xi32>
    affine.store %x, %A[%i + 1] : memref<8xi32>
  }
  return
}
