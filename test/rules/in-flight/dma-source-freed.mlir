// The source of a DMA must outlive the wait.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean(%dst: memref<4xf32, 1>, %tag: memref<1xi32>) {
  %c4 = arith.constant 4 : index
  %src = memref.alloc() : memref<4xf32>
  affine.dma_start %src[0], %dst[0], %tag[0], %c4 : memref<4xf32>, memref<4xf32, 1>, memref<1xi32>
  affine.dma_wait %tag[0], %c4 : memref<1xi32>
  memref.dealloc %src : memref<4xf32>
  return
}

func.func @faulty(%dst: memref<4xf32, 1>, %tag: memref<1xi32>) {
  %c4 = arith.constant 4 : index
  %src = memref.alloc() : memref<4xf32>
  affine.dma_start %src[0], %dst[0], %tag[0], %c4 : memref<4xf32>, memref<4xf32, 1>, memref<1xi32>
  // CHECK: :[[@LINE+2]]:3: error: {{.*}} [in-flight]
  // CHECK-NEXT: witness: call @faulty{{$}}
  memref.dealloc %src : memref<4xf32>
  return
}
// CHECK: {{^}}faulty:
