// The load runs on into the next row, which is in flight.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f(%arg0: memref<4xi32, 1>, %arg1: memref<4x4xi32>, %arg2: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  memref.dma_start %arg0[%c0], %arg1[%c1, %c0], %c4, %arg2[%c0] : memref<4xi32, 1>, memref<4x4xi32>, memref<1xi32>
  %0 = vector.load %arg1[%c0, %c2] : memref<4x4xi32>, vector<4xi32>
  memref.dma_wait %arg2[%c0], %c4 : memref<1xi32>
  return
}

// CHECK: error: {{.*}} [in-flight]
// CHECK: {{^}}faulty:
