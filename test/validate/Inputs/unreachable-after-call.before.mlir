func.func private @exit(i32)
func.func @f(%x: i32) {
  %k = arith.constant 1 : i32
  call @exit(%k) : (i32) -> ()
  ub.unreachable
}
