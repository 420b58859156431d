// Moves across accesses that arithmetic keeps apart.

// RUN: split-file %s %t
// RUN: %exits(0) bufx-lint --before=%t/old.mlir %t/new.mlir > %t/out
// RUN: FileCheck %s --input-file=%t/out --implicit-check-not=error: \
// RUN:   --implicit-check-not=unproved:

// CHECK: proved: behaves as before

//--- old.mlir
func.func @even_and_odd(%A: memref<?xi32>, %n: index, %k: index) {
  affine.for %i = 0 to 8 {
    %v = affine.load %A[symbol(%k) * 2 + 1] : memref<?xi32>
    %w = affine.load %A[%i * 2] : memref<?xi32>
    %s = arith.addi %v, %w : i32
    affine.store %s, %A[%i * 2] : memref<?xi32>
  }
  return
}

func.func @disjoint_ranges(%A: memref<16xi32>) {
  affine.for %i = 0 to 8 {
    %v = affine.load %A[8] : memref<16xi32>
    %w = affine.load %A[%i] : memref<16xi32>
    %s = arith.addi %v, %w : i32
    affine.store %s, %A[%i] : memref<16xi32>
  }
  return
}

func.func @store_above_its_readers(%A: memref<16xi32>, %x: i32) {
  affine.for %i = 0 to 8 {
    affine.store %x, %A[9] : memref<16xi32>
    %v = affine.load %A[9] : memref<16xi32>
    %w = affine.load %A[%i] : memref<16xi32>
    %s = arith.addi %v, %w : i32
    affine.store %s, %A[%i] : memref<16xi32>
  }
  return
}

func.func @other_argument(%A: memref<16xi32>, %B: memref<16xi32>) {
  affine.for %i = 0 to 8 {
    %v = affine.load %B[0] : memref<16xi32>
    %w = affine.load %A[%i] : memref<16xi32>
    %s = arith.addi %v, %w : i32
    affine.store %s, %A[%i] : memref<16xi32>
  }
  return
}

//--- new.mlir
func.func @even_and_odd(%A: memref<?xi32>, %n: index, %k: index) {
  %v = affine.load %A[symbol(%k) * 2 + 1] : memref<?xi32>
  affine.for %i = 0 to 8 {
    %w = affine.load %A[%i * 2] : memref<?xi32>
    %s = arith.addi %v, %w : i32
    affine.store %s, %A[%i * 2] : memref<?xi32>
  }
  return
}

func.func @disjoint_ranges(%A: memref<16xi32>) {
  %v = affine.load %A[8] : memref<16xi32>
  affine.for %i = 0 to 8 {
    %w = affine.load %A[%i] : memref<16xi32>
    %s = arith.addi %v, %w : i32
    affine.store %s, %A[%i] : memref<16xi32>
  }
  return
}

func.func @store_above_its_readers(%A: memref<16xi32>, %x: i32) {
  affine.store %x, %A[9] : memref<16xi32>
  affine.for %i = 0 to 8 {
    %v = affine.load %A[9] : memref<16xi32>
    %w = affine.load %A[%i] : memref<16xi32>
    %s = arith.addi %v, %w : i32
    affine.store %s, %A[%i] : memref<16xi32>
  }
  return
}

func.func @other_argument(%A: memref<16xi32>, %B: memref<16xi32>) {
  %v = affine.load %B[0] : memref<16xi32>
  affine.for %i = 0 to 8 {
    %w = affine.load %A[%i] : memref<16xi32>
    %s = arith.addi %v, %w : i32
    affine.store %s, %A[%i] : memref<16xi32>
  }
  return
}
