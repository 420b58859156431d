// A store now meets a transfer out of an argument that may overlap its own.
func.func @f(%arg0: memref<16xi32>, %arg1: memref<16xi32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %c7_i32 = arith.constant 7 : i32
  %alloca = memref.alloca() : memref<1xi32>
  %alloca_0 = memref.alloca() : memref<4xi32, 1>
  memref.dma_start %arg0[%c0], %alloca_0[%c0], %c4, %alloca[%c0] : memref<16xi32>, memref<4xi32, 1>, memref<1xi32>
  memref.store %c7_i32, %arg1[%c8] : memref<16xi32>
  memref.dma_wait %alloca[%c0], %c4 : memref<1xi32>
  return
}
