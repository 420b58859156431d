// A read of a tensor leaves its bounds check.
func.func @f(%t: tensor<4xi32>, %i: index) -> i32 {
  %c4 = arith.constant 4 : index
  %z = arith.constant 0 : i32
  %ok = arith.cmpi ult, %i, %c4 : index
  %d = tensor.extract %t[%i] : tensor<4xi32>
  %r = scf.if %ok -> i32 {
    scf.yield %d : i32 } else { scf.yield %z : i32 }
  return %r : i32
}
