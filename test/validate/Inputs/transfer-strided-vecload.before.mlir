!t = memref<4xi32, strided<[2]>>
func.func @f(%a: !t) {
  %k = arith.constant 1 : i32
  affine.for %i = 0 to 4 { affine.store %k, %a[%i] : !t }
  return
}
