// The move is right only if the stride is not zero.
!t = memref<2xi32, strided<[?]>>
func.func @f(%t: !t, %y: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = memref.load %t[%c0] : !t
  memref.store %y, %t[%c1] : !t
  return %v : i32
}
