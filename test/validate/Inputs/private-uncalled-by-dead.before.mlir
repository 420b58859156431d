func.func private @f(%x: i32, %c: i1) -> i32 {
  %k = arith.constant 1 : i32
  %r = scf.if %c -> i32 { %n = arith.constant false
    %v = func.call @f(%x, %n) : (i32, i1) -> i32
    scf.yield %v : i32 } else { scf.yield %k : i32 }
  return %r : i32
}
