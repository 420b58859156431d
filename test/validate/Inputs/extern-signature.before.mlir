func.func private @ext(i32)
func.func @f() {
  %k = arith.constant 1065353216 : i32
  call @ext(%k) : (i32) -> ()
  return
}
