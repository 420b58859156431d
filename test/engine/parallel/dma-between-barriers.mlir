// Another thread waits before the second barrier, so no witness runs them in turn.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[in-flight]

func.func @f(%src: memref<4xf32>, %dst: memref<4xf32, 1>, %out: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %tag = memref.alloca() : memref<1xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%i, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1) {
    %first = arith.cmpi eq, %i, %c0 : index
    scf.if %first {
      memref.dma_start %src[%c0], %dst[%i], %c4, %tag[%c0] : memref<4xf32>, memref<4xf32, 1>, memref<1xi32>
    }
    gpu.barrier
    scf.if %first {
    } else {
      memref.dma_wait %tag[%c0], %c4 : memref<1xi32>
    }
    gpu.barrier
    %v = memref.load %dst[%i] : memref<4xf32, 1>
    memref.store %v, %out[%i] : memref<4xf32>
    gpu.terminator
  }
  return
}
