// The size of a stack buffer may now be negative.
func.func @f(%arg0: index, %arg1: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c7_i32 = arith.constant 7 : i32
  %0 = arith.cmpi sgt, %arg0, %c0 : index
  %alloca = memref.alloca(%arg0) : memref<?xi32>
  scf.if %0 {
    memref.store %c7_i32, %alloca[%c0] : memref<?xi32>
    %1 = memref.load %alloca[%c0] : memref<?xi32>
    memref.store %1, %arg1[%c0] : memref<4xi32>
  }
  return
}
