// The next call frees the buffer that this call's transfer still writes.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[double-free]

memref.global "private" @slot : memref<memref<4xf32, 1>>
memref.global "private" @tag : memref<1xi32>
func.func @prefetch(%src: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %g = memref.get_global @slot : memref<memref<4xf32, 1>>
  %tag = memref.get_global @tag : memref<1xi32>
  %old = memref.load %g[] : memref<memref<4xf32, 1>>
  memref.dealloc %old : memref<4xf32, 1>
  %m = memref.alloc() : memref<4xf32, 1>
  memref.store %m, %g[] : memref<memref<4xf32, 1>>
  memref.dma_start %src[%c0], %m[%c0], %c4, %tag[%c0] : memref<4xf32>, memref<4xf32, 1>, memref<1xi32>
  return
}
