// A function must not return while a DMA writes its stack buffer.
// RUN: %exits(1) bufx-lint %s | FileCheck %s

func.func @f(%s: memref<4xf32>, %tag: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %a = memref.alloca() : memref<4xf32, 1>
  memref.dma_start %s[%c0], %a[%c0], %c4, %tag[%c0] : memref<4xf32>, memref<4xf32, 1>, memref<1xi32>
  // CHECK: :[[@LINE+2]]:3: error: {{.*}} [in-flight]
  // CHECK: witness: call @f
  return
}
