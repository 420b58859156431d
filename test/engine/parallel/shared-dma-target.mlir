// Two iterations move to the same cells at once.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[in-flight]

func.func @f(%arg0: memref<4xi32>, %arg1: memref<4xi32, 1>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  scf.parallel (%arg2) = (%c0) to (%c2) step (%c1) {
    %alloc = memref.alloc() : memref<1xi32>
    memref.dma_start %arg0[%c0], %arg1[%c0], %c4, %alloc[%c0] : memref<4xi32>, memref<4xi32, 1>, memref<1xi32>
    memref.dma_wait %alloc[%c0], %c4 : memref<1xi32>
    memref.dealloc %alloc : memref<1xi32>
    scf.reduce 
  }
  return
}
