func.func private @abort()
func.func @f(%a: memref<8xi32>, %i: index) -> i32 {
  %c8 = arith.constant 8 : index
  %bad = arith.cmpi uge, %i, %c8 : index
  scf.if %bad { func.call @abort() : () -> () }
  %v = memref.load %a[%i] : memref<8xi32>
  return %v : i32
}
