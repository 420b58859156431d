// The box around the written cells is copied out but not in, so the cells
// between them get uninitialized values.
// RUN: %exits(1) bufx-lint %s --affine-data-copy-generate='generate-dma=false fast-mem-space=0' | FileCheck %s
// CHECK: error: pass affine-data-copy-generate: {{.*}} uninitialized memory {{.*}} [contents]

func.func @f(%A: memref<16xi32>, %x: i32) {
  affine.for %i = 0 to 8 {
    affine.store %x, %A[%i * 2] : memref<16xi32>
  }
  return
}
