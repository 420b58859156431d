// Copy loops, DMA and double buffers on a product that is too large to run.

// RUN: mlir-opt %s --affine-loop-tile=tile-size=64 -o %t.tiled
// RUN: mlir-opt %t.tiled -o %t.copied \
// RUN:   --affine-data-copy-generate='generate-dma=false fast-mem-space=0 skip-non-unit-stride-loops'
// RUN: mlir-opt %t.tiled -o %t.dma \
// RUN:   --affine-data-copy-generate='generate-dma fast-mem-space=1 skip-non-unit-stride-loops'
// RUN: bufx-lint --before=%s %t.copied | FileCheck %s
// RUN: bufx-lint --before=%s %t.dma | FileCheck %s
// RUN: mlir-opt %t.dma --affine-pipeline-data-transfer | bufx-lint --before=%t.dma - | FileCheck %s
// CHECK: proved: behaves as before

// A slip is confirmed by evaluating one cell.
// RUN: sed 's/d0 + 64)/d0 + 63)/' %t.copied | %exits(1) bufx-lint --before=%s - \
// RUN:   | FileCheck %s --check-prefix=SLIP
// SLIP: error: %arg2[{{[0-9]+, [0-9]+}}] ends as {{.*}} [contents]

func.func @matmul(%A: memref<4096x4096xf32>, %B: memref<4096x4096xf32>, %C: memref<4096x4096xf32>) {
  affine.for %i = 0 to 4096 {
    affine.for %j = 0 to 4096 {
      affine.for %k = 0 to 4096 {
        %a = affine.load %A[%i, %k] : memref<4096x4096xf32>
        %b = affine.load %B[%k, %j] : memref<4096x4096xf32>
        %c = affine.load %C[%i, %j] : memref<4096x4096xf32>
        %p = arith.mulf %a, %b : f32
        %s = arith.addf %c, %p : f32
        affine.store %s, %C[%i, %j] : memref<4096x4096xf32>
      }
    }
  }
  return
}
