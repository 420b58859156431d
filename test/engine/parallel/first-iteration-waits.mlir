// The other iterations may read before the first has waited.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[in-flight]

func.func @f(%src: memref<64xf32>, %out: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %buf = memref.alloc() : memref<4xf32, 1>
  %tag = memref.alloca() : memref<1xi32>
  memref.dma_start %src[%c0], %buf[%c0], %c4, %tag[%c0] : memref<64xf32>, memref<4xf32, 1>, memref<1xi32>
  scf.parallel (%i) = (%c0) to (%c4) step (%c1) {
    %first = arith.cmpi eq, %i, %c0 : index
    scf.if %first {
      memref.dma_wait %tag[%c0], %c4 : memref<1xi32>
    }
    %v = memref.load %buf[%i] : memref<4xf32, 1>
    memref.store %v, %out[%i] : memref<4xf32>
  }
  memref.dealloc %buf : memref<4xf32, 1>
  return
}
