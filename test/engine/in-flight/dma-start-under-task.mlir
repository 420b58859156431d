// A task may still write the source when the DMA starts.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[in-flight]

func.func @f(%arg0: memref<4xi32>, %arg1: memref<4xi32, 1>, %arg2: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c7_i32 = arith.constant 7 : i32
  %token = async.execute {
    memref.store %c7_i32, %arg0[%c0] : memref<4xi32>
    async.yield
  }
  memref.dma_start %arg0[%c0], %arg1[%c0], %c4, %arg2[%c0] : memref<4xi32>, memref<4xi32, 1>, memref<1xi32>
  memref.dma_wait %arg2[%c0], %c4 : memref<1xi32>
  async.await %token : !async.token
  return
}
