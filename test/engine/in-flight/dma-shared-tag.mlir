// One wait for four cells does not end two transfers of four.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f(%src: memref<4xf32>, %dst: memref<4xf32, 1>, %tag: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %a = memref.alloc() : memref<4xf32, 1>
  memref.dma_start %src[%c0], %dst[%c0], %c4, %tag[%c0] : memref<4xf32>, memref<4xf32, 1>, memref<1xi32>
  memref.dma_start %src[%c0], %a[%c0], %c4, %tag[%c0] : memref<4xf32>, memref<4xf32, 1>, memref<1xi32>
  memref.dma_wait %tag[%c0], %c4 : memref<1xi32>
  memref.dealloc %a : memref<4xf32, 1>
  return
}

// CHECK: {{^(faulty|unproved)}}:
