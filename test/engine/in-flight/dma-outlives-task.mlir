// Awaiting a task does not wait for the DMA that it started.
// RUN: %exits(1) bufx-lint %s | FileCheck %s

func.func @f(%d: memref<4xf32, 1>, %tag: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %a = memref.alloc() : memref<4xf32>
  %t = async.execute {
    memref.dma_start %a[%c0], %d[%c0], %c4, %tag[%c0] : memref<4xf32>, memref<4xf32, 1>, memref<1xi32>
    async.yield
  }
  async.await %t : !async.token
  // CHECK: :[[@LINE+2]]:3: error: {{.*}} [in-flight]
  // CHECK: witness: call @f
  memref.dealloc %a : memref<4xf32>
  return
}
