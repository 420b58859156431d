// A wait covers only a part of its transfer.
func.func @f(%a: memref<8xi32>, %b: memref<8xi32, 1>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %t = memref.alloca() : memref<1xi32>
  memref.dma_start %a[%c0], %b[%c0], %c8, %t[%c0] : memref<8xi32>, memref<8xi32, 1>, memref<1xi32>
  memref.dma_wait %t[%c0], %c1 : memref<1xi32>
  return
}
