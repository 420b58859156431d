// The op may wait for the transfer.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[unknown-op]

func.func @f(%src: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %m = memref.alloc() : memref<4xf32, 1>
  %tag = memref.alloc() : memref<1xi32>
  memref.dma_start %src[%c0], %m[%c0], %c4, %tag[%c0] : memref<4xf32>, memref<4xf32, 1>, memref<1xi32>
  "accel.dma_wait"(%tag) : (memref<1xi32>) -> ()
  memref.dealloc %m : memref<4xf32, 1>
  memref.dealloc %tag : memref<1xi32>
  return
}
