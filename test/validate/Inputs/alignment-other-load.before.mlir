func.func @f(%arg0: memref<16xi32>, %arg1: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = arith.addi %c0, %c0 : index
  %1 = arith.addi %c0, %c1 : index
  %2 = memref.load %arg0[%0] {alignment = 64 : i64} : memref<16xi32>
  %3 = memref.load %arg0[%1] : memref<16xi32>
  memref.store %2, %arg1[%c0] : memref<4xi32>
  memref.store %3, %arg1[%c1] : memref<4xi32>
  return
}
