// The offset that the loop computes keeps the transfers apart.
// RUN: bufx-lint %s | FileCheck %s
// CHECK: {{^}}proved:

func.func @f(%src: memref<64xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %buf = memref.alloc() : memref<16xf32, 1>
  %tag = memref.alloca() : memref<2xi32>
  %off = scf.for %i = %c0 to %c4 step %c1 iter_args(%s = %c0) -> index {
    %t = arith.addi %s, %i : index
    scf.yield %t : index
  }
  memref.dma_start %src[%c0], %buf[%c0], %c4, %tag[%c0] : memref<64xf32>, memref<16xf32, 1>, memref<2xi32>
  memref.dma_start %src[%c4], %buf[%off], %c4, %tag[%c1] : memref<64xf32>, memref<16xf32, 1>, memref<2xi32>
  memref.dma_wait %tag[%c0], %c4 : memref<2xi32>
  memref.dma_wait %tag[%c1], %c4 : memref<2xi32>
  memref.dealloc %buf : memref<16xf32, 1>
  return
}
