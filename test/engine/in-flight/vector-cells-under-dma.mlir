// The read covers four cells that are vectors, and the last is in flight.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f(%src: memref<8xvector<2xf32>>, %dst: memref<8xvector<2xf32>, 1>, %pad: vector<2xf32>) -> vector<4x2xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %tag = memref.alloca() : memref<1xi32>
  memref.dma_start %src[%c3], %dst[%c3], %c1, %tag[%c0] : memref<8xvector<2xf32>>, memref<8xvector<2xf32>, 1>, memref<1xi32>
  %v = vector.transfer_read %dst[%c0], %pad : memref<8xvector<2xf32>, 1>, vector<4x2xf32>
  memref.dma_wait %tag[%c0], %c1 : memref<1xi32>
  return %v : vector<4x2xf32>
}

// CHECK: error: {{.*}} [in-flight]
// CHECK: {{^}}faulty:
