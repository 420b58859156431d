// The mask may keep the read clear of the transfer.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[in-flight]

func.func @f(%src: memref<8xf32>, %m: memref<8xf32, 1>) -> vector<8xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0.0 : f32
  %tag = memref.alloca() : memref<1xi32>
  memref.dma_start %src[%c4], %m[%c4], %c4, %tag[%c0] : memref<8xf32>, memref<8xf32, 1>, memref<1xi32>
  %k = vector.create_mask %c4 : vector<8xi1>
  %v = vector.mask %k { vector.transfer_read %m[%c0], %zero {in_bounds = [true]} : memref<8xf32, 1>, vector<8xf32> } : vector<8xi1> -> vector<8xf32>
  memref.dma_wait %tag[%c0], %c4 : memref<1xi32>
  return %v : vector<8xf32>
}
