// With the rule off, a parallel loop counts as sequential.

// RUN: split-file %s %t
// RUN: %exits(0) bufx-lint --disable=race --before=%t/old.mlir %t/new.mlir > %t/out
// RUN: FileCheck %s --input-file=%t/out --implicit-check-not=error: \
// RUN:   --implicit-check-not=unproved:

// CHECK: proved: behaves as before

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
