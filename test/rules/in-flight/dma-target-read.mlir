// The target of a DMA must not be read before the wait.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean(%src: memref<4xf32>, %dst: memref<4xf32, 1>, %tag: memref<1xi32>) -> f32 {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  memref.dma_start %src[%c0], %dst[%c0], %c4, %tag[%c0] : memref<4xf32>, memref<4xf32, 1>, memref<1xi32>
  memref.dma_wait %tag[%c0], %c4 : memref<1xi32>
  %x = memref.load %dst[%c0] : memref<4xf32, 1>
  return %x : f32
}

func.func @faulty(%src: memref<4xf32>, %dst: memref<4xf32, 1>, %tag: memref<1xi32>) -> f32 {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  memref.dma_start %src[%c0], %dst[%c0], %c4, %tag[%c0] : memref<4xf32>, memref<4xf32, 1>, memref<1xi32>
  // CHECK: :[[@LINE+2]]:8: error: {{.*}} [in-flight]
  // CHECK-NEXT: witness: call @faulty{{$}}
  %x = memref.load %dst[%c0] : memref<4xf32, 1>
  memref.dma_wait %tag[%c0], %c4 : memref<1xi32>
  return %x : f32
}
// CHECK: {{^}}faulty:
