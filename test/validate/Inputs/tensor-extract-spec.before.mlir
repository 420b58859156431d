func.func @f(%t: tensor<4xi32>, %i: index) -> i32 {
  %c4 = arith.constant 4 : index
  %z = arith.constant 0 : i32
  %ok = arith.cmpi ult, %i, %c4 : index
  %r = scf.if %ok -> i32 { %d = tensor.extract %t[%i] : tensor<4xi32>
    scf.yield %d : i32 } else { scf.yield %z : i32 }
  return %r : i32
}
