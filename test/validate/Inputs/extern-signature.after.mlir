// A function without a body gets the same bits under another type.
func.func private @ext(f32)
func.func @f() {
  %k = arith.constant 1.0 : f32
  call @ext(%k) : (f32) -> ()
  return
}
