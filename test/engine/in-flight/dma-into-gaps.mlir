// A DMA may follow the stride of its target.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[in-flight]

func.func @f(%arg0: memref<4xi32, 1>, %arg1: memref<16xi32>, %arg2: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %subview = memref.subview %arg1[0] [4] [2] : memref<16xi32> to memref<4xi32, strided<[2]>>
  memref.dma_start %arg0[%c0], %subview[%c0], %c4, %arg2[%c0] : memref<4xi32, 1>, memref<4xi32, strided<[2]>>, memref<1xi32>
  %0 = memref.load %subview[%c3] : memref<4xi32, strided<[2]>>
  memref.dma_wait %arg2[%c0], %c4 : memref<1xi32>
  return
}
