func.func @f(%arg0: memref<4xi32>, %arg1: memref<4xi32>, %arg2: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  memref.dma_wait %arg2[%c0], %c4 : memref<1xi32>
  %0 = memref.load %arg0[%c0] : memref<4xi32>
  memref.store %0, %arg1[%c0] : memref<4xi32>
  return
}
