// Parallel iterations come to share a cell.

// RUN: split-file %s %t
// RUN: %exits(1) bufx-lint --before=%t/old.mlir %t/new.mlir > %t/out
// RUN: FileCheck %s --input-file=%t/out --implicit-check-not=error: \
// RUN:   --implicit-check-not=unproved:

// CHECK: error: parallel iterations share %B[0]{{.*}}[race]
// CHECK: note: an earlier iteration touches it here
// CHECK: witness: call @sum with %n = 2
// CHECK: error: memref.alloca now serves all iterations{{.*}}[race]

//--- old.mlir
func.func @sum(%A: memref<16xi32>, %B: memref<16xi32>, %n: index) {
  affine.for %i = 0 to %n {
    %v = affine.load %A[%i] : memref<16xi32>
    %w = affine.load %B[0] : memref<16xi32>
    %s = arith.addi %v, %w : i32
    affine.store %s, %B[0] : memref<16xi32>
  }
  return
}

func.func @scratch(%A: memref<16xi32>, %B: memref<16xi32>, %n: index) {
  affine.parallel (%i) = (0) to (4) {
    %t = memref.alloca() : memref<i32>
    %v = affine.load %A[%i] : memref<16xi32>
    affine.store %v, %t[] : memref<i32>
    %w = affine.load %t[] : memref<i32>
    affine.store %w, %B[%i] : memref<16xi32>
  }
  return
}

//--- new.mlir
func.func @sum(%A: memref<16xi32>, %B: memref<16xi32>, %n: index) {
  affine.parallel (%i) = (0) to (symbol(%n)) {
    %v = affine.load %A[%i] : memref<16xi32>
    %w = affine.load %B[0] : memref<16xi32>
    %s = arith.addi %v, %w : i32
    affine.store %s, %B[0] : memref<16xi32>
  }
  return
}

func.func @scratch(%A: memref<16xi32>, %B: memref<16xi32>, %n: index) {
  %t = memref.alloca() : memref<i32>
  affine.parallel (%i) = (0) to (4) {
    %v = affine.load %A[%i] : memref<16xi32>
    affine.store %v, %t[] : memref<i32>
    %w = affine.load %t[] : memref<i32>
    affine.store %w, %B[%i] : memref<16xi32>
  }
  return
}
