func.func @f(%arg0: memref<16xi32>) {
  affine.for %arg1 = 0 to 8 {
    %0 = affine.load %arg0[%arg1] : memref<16xi32>
    affine.store %0, %arg0[%arg1 + 1] : memref<16xi32>
  }
  return
}
