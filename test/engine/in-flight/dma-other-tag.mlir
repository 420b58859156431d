// A wait ends only the transfer on its own cell of the tag.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean(%dst: memref<4xf32, 1>, %tag: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %src = memref.alloc() : memref<4xf32>
  memref.dma_start %src[%c0], %dst[%c0], %c4, %tag[%c0] : memref<4xf32>, memref<4xf32, 1>, memref<2xi32>
  memref.dma_wait %tag[%c0], %c4 : memref<2xi32>
  memref.dealloc %src : memref<4xf32>
  return
}

func.func @faulty(%dst: memref<4xf32, 1>, %tag: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %src = memref.alloc() : memref<4xf32>
  memref.dma_start %src[%c0], %dst[%c0], %c4, %tag[%c0] : memref<4xf32>, memref<4xf32, 1>, memref<2xi32>
  memref.dma_wait %tag[%c1], %c4 : memref<2xi32>
  // CHECK: :[[@LINE+2]]:3: error: {{.*}} [in-flight]
  // CHECK-NEXT: witness: call @faulty{{$}}
  memref.dealloc %src : memref<4xf32>
  return
}
// CHECK: {{^}}faulty:
