// A product with one is poison for a NaN.
func.func @f(%x: f32) -> f32 {
  %o = arith.constant 1.0 : f32
  %y = arith.mulf %x, %o fastmath<nnan,ninf> : f32
  return %y : f32
}
