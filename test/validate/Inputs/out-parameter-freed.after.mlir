// The argument that holds the result is freed.
func.func @f(%arg0: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c7_i32 = arith.constant 7 : i32
  memref.store %c7_i32, %arg0[%c0] : memref<4xi32>
  memref.dealloc %arg0 : memref<4xi32>
  return
}
