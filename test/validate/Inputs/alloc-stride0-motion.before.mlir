!t = memref<2xi32, strided<[0]>>
func.func @f(%x: i32, %y: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = memref.alloca() : !t
  memref.store %x, %t[%c0] : !t
  memref.store %y, %t[%c1] : !t
  %v = memref.load %t[%c0] : !t
  return %v : i32
}
