func.func @f(%x: i32, %c: i1) -> i32 {
  %m = arith.constant -1 : i32
  %one = arith.constant 1 : i32
  %y = arith.select %c, %m, %one : i32
  %min = arith.constant -2147483648 : i32
  %ok = arith.cmpi ne, %x, %min : i32
  %r = scf.if %ok -> i32 { %d = arith.divsi %x, %y : i32
    scf.yield %d : i32 } else { scf.yield %x : i32 }
  return %r : i32
}
