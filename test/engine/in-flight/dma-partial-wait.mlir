// A wait for two cells does not end a transfer of four.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[in-flight]

func.func @f(%arg0: memref<4xi32>, %arg1: memref<4xi32, 1>, %arg2: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  memref.dma_start %arg0[%c0], %arg1[%c0], %c4, %arg2[%c0] : memref<4xi32>, memref<4xi32, 1>, memref<1xi32>
  memref.dma_wait %arg2[%c0], %c2 : memref<1xi32>
  %0 = memref.load %arg1[%c3] : memref<4xi32, 1>
  return
}
