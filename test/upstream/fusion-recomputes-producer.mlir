// The producer is recomputed in each iteration of the consumer, after the
// consumer has overwritten what it reads.
// RUN: %exits(1) bufx-lint %s --affine-loop-fusion --disable=leak | FileCheck %s
// CHECK: error: pass affine-loop-fusion: {{.*}} [contents]

func.func @f(%A: memref<4xi32>) {
  %t = memref.alloca() : memref<8xi32>
  affine.for %i = 0 to 8 {
    %x = affine.load %A[1] : memref<4xi32>
    %y = arith.addi %x, %x : i32
    affine.store %y, %t[%i] : memref<8xi32>
  }
  affine.for %i = 0 to 4 {
    %x = affine.load %t[2] : memref<8xi32>
    affine.store %x, %A[1] : memref<4xi32>
  }
  return
}
