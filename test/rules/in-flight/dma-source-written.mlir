// The source of a DMA may be read before the wait, but not written.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean(%src: memref<4xf32>, %dst: memref<4xf32, 1>, %tag: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  memref.dma_start %src[%c0], %dst[%c0], %c4, %tag[%c0] : memref<4xf32>, memref<4xf32, 1>, memref<1xi32>
  %x = memref.load %src[%c0] : memref<4xf32>
  memref.dma_wait %tag[%c0], %c4 : memref<1xi32>
  return
}

func.func @faulty(%src: memref<4xf32>, %dst: memref<4xf32, 1>, %tag: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  memref.dma_start %src[%c0], %dst[%c0], %c4, %tag[%c0] : memref<4xf32>, memref<4xf32, 1>, memref<1xi32>
  %x = memref.load %src[%c0] : memref<4xf32>
  // CHECK: :[[@LINE+2]]:3: error: {{.*}} [in-flight]
  // CHECK-NEXT: witness: call @faulty{{$}}
  memref.store %x, %src[%c1] : memref<4xf32>
  memref.dma_wait %tag[%c0], %c4 : memref<1xi32>
  return
}
// CHECK: {{^}}faulty:
