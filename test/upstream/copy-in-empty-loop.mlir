// A cell is copied in although the loop that reads it may run no iteration.
// RUN: %exits(1) bufx-lint %s --affine-data-copy-generate='generate-dma=false fast-mem-space=0' | FileCheck %s
// CHECK: error: pass affine-data-copy-generate: {{.*}} [speculation]

func.func @f(%A: memref<16xi32>, %n: index, %k: index) {
  affine.for %i = 0 to %n {
    %x = affine.load %A[symbol(%k)] : memref<16xi32>
  }
  return
}
