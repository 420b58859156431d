// A load passes a bounds check that calls a function which may not return.
func.func private @abort()
func.func @f(%a: memref<8xi32>, %i: index) -> i32 {
  %c8 = arith.constant 8 : index
  %bad = arith.cmpi uge, %i, %c8 : index
  %v = memref.load %a[%i] : memref<8xi32>
  scf.if %bad { func.call @abort() : () -> () }
  return %v : i32
}
