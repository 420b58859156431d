// A memory space that is no number does not say which side has the stride.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f(%src: memref<4xf32, #gpu.address_space<workgroup>>, %dst: memref<64xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c16 = arith.constant 16 : index
  %tag = memref.alloca() : memref<1xi32>
  memref.dma_start %src[%c0], %dst[%c0], %c4, %tag[%c0], %c16, %c1 : memref<4xf32, #gpu.address_space<workgroup>>, memref<64xf32>, memref<1xi32>
  %v = memref.load %dst[%c16] : memref<64xf32>
  memref.dma_wait %tag[%c0], %c4 : memref<1xi32>
  return %v : f32
}

// CHECK: unproved: {{.*}} [unknown-op]
// CHECK: {{^}}unproved:
