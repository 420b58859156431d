func.func @f(%a: memref<8xi1>) {
  %t = arith.constant true
  affine.for %i = 0 to 8 { affine.store %t, %a[%i] : memref<8xi1> }
  return
}
