// A load of one cell that is a vector touches no other.
// RUN: bufx-lint %s | FileCheck %s

func.func @f(%src: memref<8xvector<4xf32>>, %dst: memref<8xvector<4xf32>, 1>) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %tag = memref.alloca() : memref<1xi32>
  memref.dma_start %src[%c1], %dst[%c1], %c1, %tag[%c0] : memref<8xvector<4xf32>>, memref<8xvector<4xf32>, 1>, memref<1xi32>
  %v = vector.load %dst[%c0] : memref<8xvector<4xf32>, 1>, vector<4xf32>
  memref.dma_wait %tag[%c0], %c1 : memref<1xi32>
  return %v : vector<4xf32>
}

// CHECK: {{^}}proved:
