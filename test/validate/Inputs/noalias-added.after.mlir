// The arguments are now said not to overlap.
func.func @f(%arg0: memref<4xi32> {llvm.noalias}, %arg1: memref<4xi32> {llvm.noalias}) -> i32 {
  %c0 = arith.constant 0 : index
  %c1_i32 = arith.constant 1 : i32
  %c2_i32 = arith.constant 2 : i32
  memref.store %c1_i32, %arg0[%c0] : memref<4xi32>
  memref.store %c2_i32, %arg1[%c0] : memref<4xi32>
  %0 = memref.load %arg0[%c0] : memref<4xi32>
  return %0 : i32
}
