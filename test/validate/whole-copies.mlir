// A histogram is counted in a private copy. The faulty twin does not copy the last bin back.

// RUN: split-file %s %t
// RUN: sed 's/BINS/4/' %t/new.mlir > %t/clean.mlir
// RUN: sed 's/BINS/3/' %t/new.mlir > %t/faulty.mlir
// RUN: bufx-lint --before=%t/old.mlir %t/clean.mlir
// RUN: %exits(1) bufx-lint --before=%t/old.mlir %t/faulty.mlir | FileCheck %s

// CHECK: error: %H[3] ends as

//--- old.mlir
func.func @f(%X: memref<?xindex>, %H: memref<4xi32>, %n: index, %weight: i32) {
  affine.for %i = 0 to %n {
    %bin = affine.load %X[%i] : memref<?xindex>
    %v = memref.load %H[%bin] : memref<4xi32>
    %w = arith.addi %v, %weight : i32
    memref.store %w, %H[%bin] : memref<4xi32>
  }
  return
}

//--- new.mlir
func.func @f(%X: memref<?xindex>, %H: memref<4xi32>, %n: index, %weight: i32) {
  %T = memref.alloca() : memref<4xi32>
  memref.copy %H, %T : memref<4xi32> to memref<4xi32>
  affine.for %i = 0 to %n {
    %bin = affine.load %X[%i] : memref<?xindex>
    %v = memref.load %T[%bin] : memref<4xi32>
    %w = arith.addi %v, %weight : i32
    memref.store %w, %T[%bin] : memref<4xi32>
  }
  affine.for %i = 0 to BINS {
    %v = affine.load %T[%i] : memref<4xi32>
    affine.store %v, %H[%i] : memref<4xi32>
  }
  return
}
