!t = memref<8xi32>
func.func @f(%a: memref<8xi32>, %b: memref<8xi32>) {
  %t = memref.alloca() : !t
  affine.for %i = 0 to 8 { %v = affine.load %a[%i] : memref<8xi32>
    affine.store %v, %t[%i] : !t }
  affine.for %i = 0 to 8 { %v = affine.load %t[%i] : !t
    affine.store %v, %b[%i] : memref<8xi32> }
  return
}
