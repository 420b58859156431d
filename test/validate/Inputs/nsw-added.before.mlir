func.func @f(%x: i32) -> i1 {
  %k = arith.constant 1 : i32
  %y = arith.addi %x, %k  : i32
  %c = arith.cmpi sgt, %y, %x : i32
  return %c : i1
}
