// The transfers that MLIR generates are proved, double-buffered or not, and are
// faulty without their waits.
// RUN: mlir-opt %s --affine-data-copy-generate='generate-dma fast-mem-space=1 fast-mem-capacity=1' -o %t
// RUN: bufx-lint %t
// RUN: mlir-opt %t --affine-pipeline-data-transfer -o %t.pipelined
// RUN: FileCheck %s --check-prefix=DOUBLED < %t.pipelined
// RUN: bufx-lint %t.pipelined
// RUN: mlir-opt %t.pipelined --lower-affine --convert-scf-to-cf | bufx-lint -
// RUN: sed /dma_wait/d %t.pipelined | %exits(1) bufx-lint - | FileCheck %s

func.func @f(%in: memref<256x32xf32>, %out: memref<256x32xf32>) {
  affine.for %i = 0 to 256 {
    affine.for %j = 0 to 32 {
      %x = affine.load %in[%i, %j] : memref<256x32xf32>
      %y = arith.addf %x, %x : f32
      affine.store %y, %out[%i, %j] : memref<256x32xf32>
    }
  }
  return
}

// DOUBLED: memref.alloc() : memref<2x
// CHECK: error: {{.*}} [in-flight]
