// The parent may read the target before the task has waited.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[in-flight]

func.func @f(%arg0: memref<4xi32>, %arg1: memref<4xi32, 1>, %arg2: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  memref.dma_start %arg0[%c0], %arg1[%c0], %c4, %arg2[%c0] : memref<4xi32>, memref<4xi32, 1>, memref<1xi32>
  %token = async.execute {
    memref.dma_wait %arg2[%c0], %c4 : memref<1xi32>
    async.yield
  }
  %0 = memref.load %arg1[%c0] : memref<4xi32, 1>
  async.await %token : !async.token
  return
}
