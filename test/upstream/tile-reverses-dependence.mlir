// The nest is tiled although a value flows from a late inner iteration to an
// early one of the next row.
// RUN: %exits(1) bufx-lint %s --affine-loop-tile=tile-size=4 | FileCheck %s
// CHECK: error: pass affine-loop-tile: {{.*}} [contents]

func.func @f(%A: memref<16xi32>) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %x = affine.load %A[%i] : memref<16xi32>
      %y = affine.load %A[%j] : memref<16xi32>
      %z = arith.addi %x, %y : i32
      affine.store %z, %A[%j] : memref<16xi32>
    }
  }
  return
}
