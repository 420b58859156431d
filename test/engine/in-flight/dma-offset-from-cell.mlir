// The offset that was stored keeps the transfers apart.
// RUN: bufx-lint %s | FileCheck %s
// CHECK: {{^}}proved:

func.func @f(%src: memref<64xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %k = arith.constant 8 : i32
  %cell = memref.alloca() : memref<i32>
  memref.store %k, %cell[] : memref<i32>
  %buf = memref.alloc() : memref<16xf32, 1>
  %tag = memref.alloca() : memref<2xi32>
  %v = memref.load %cell[] : memref<i32>
  %off = arith.index_cast %v : i32 to index
  memref.dma_start %src[%c0], %buf[%c0], %c4, %tag[%c0] : memref<64xf32>, memref<16xf32, 1>, memref<2xi32>
  memref.dma_start %src[%c4], %buf[%off], %c4, %tag[%c1] : memref<64xf32>, memref<16xf32, 1>, memref<2xi32>
  memref.dma_wait %tag[%c0], %c4 : memref<2xi32>
  memref.dma_wait %tag[%c1], %c4 : memref<2xi32>
  memref.dealloc %buf : memref<16xf32, 1>
  return
}
