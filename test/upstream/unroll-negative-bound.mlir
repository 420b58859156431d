// The cleanup loop starts at the bound rounded down, so for a negative odd
// bound it runs once, below zero.
// RUN: %exits(1) bufx-lint %s --pass-pipeline='builtin.module(func.func(affine-loop-unroll{unroll-factor=2}))' | FileCheck %s
// CHECK: error: pass affine-loop-unroll: {{.*}} [bounds]

func.func @f(%A: memref<?xi32>, %x: i32, %n: index) {
  affine.for %i = 0 to %n {
    affine.store %x, %A[%i] : memref<?xi32>
  }
  return
}
