func.func @f(%a: memref<8xi32>) {
  affine.for %i = 0 to 7 { %v = affine.load %a[%i] : memref<8xi32>
    affine.store %v, %a[%i + 1] : memref<8xi32> }
  return
}
