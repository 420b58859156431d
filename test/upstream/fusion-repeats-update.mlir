// The producer updates its buffer in place. It stays, and a copy of it in the
// consumer applies the update again.
// RUN: %exits(1) bufx-lint %s --affine-loop-fusion --disable=leak | FileCheck %s
// CHECK: error: pass affine-loop-fusion: {{.*}} [contents]

func.func @f(%A: memref<8xi32>, %B: memref<8xi32>) {
  affine.for %i = 0 to 8 {
    %x = affine.load %A[%i] : memref<8xi32>
    %y = arith.addi %x, %x : i32
    affine.store %y, %A[%i] : memref<8xi32>
  }
  affine.for %i = 0 to 4 {
    %x = affine.load %A[%i + 1] : memref<8xi32>
    affine.store %x, %B[%i] : memref<8xi32>
  }
  return
}
