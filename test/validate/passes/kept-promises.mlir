// Promises that a pass keeps, or drops, do not stand in the way of a proof.

// RUN: mlir-opt %s --cse --canonicalize --lower-affine | bufx-lint --before=%s -
// RUN: mlir-opt %s --affine-loop-tile=tile-size=4 | bufx-lint --before=%s -
// RUN: mlir-opt %s --convert-linalg-to-loops | bufx-lint --before=%s -

func.func @aligned(%A: memref<16xi32>, %B: memref<16xi32>) {
  %a = memref.assume_alignment %A, 64 : memref<16xi32>
  %t = memref.alloc() {alignment = 64} : memref<16xi32>
  %u = memref.assume_alignment %t, 32 : memref<16xi32>
  %x, %y = memref.distinct_objects %a, %u : memref<16xi32>, memref<16xi32>
  affine.for %i = 0 to 16 {
    %v = affine.load %x[%i] : memref<16xi32>
    affine.store %v, %y[%i] : memref<16xi32>
  }
  memref.copy %t, %B : memref<16xi32> to memref<16xi32>
  memref.dealloc %t : memref<16xi32>
  return
}

func.func @equal_sizes(%A: memref<?xi32>, %B: memref<?xi32>, %C: memref<16xi32>, %v: i32) {
  linalg.copy ins(%A : memref<?xi32>) outs(%B : memref<?xi32>)
  affine.for %i = 0 to 16 {
    affine.store %v, %C[%i] : memref<16xi32>
  }
  return
}
