// The DMA writes the middle bytes of the cell that is read.
// RUN: %exits(1) bufx-lint %s | FileCheck %s
// CHECK: error: {{.*}}[in-flight]

func.func @f(%arg0: memref<4xi8, 1>, %arg1: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %alloc = memref.alloc() : memref<16xi8>
  %view = memref.view %alloc[%c0][] : memref<16xi8> to memref<4xi32>
  memref.dma_start %arg0[%c0], %alloc[%c1], %c2, %arg1[%c0] : memref<4xi8, 1>, memref<16xi8>, memref<1xi32>
  %0 = memref.load %view[%c0] : memref<4xi32>
  memref.dma_wait %arg1[%c0], %c2 : memref<1xi32>
  memref.dealloc %alloc : memref<16xi8>
  return
}
