// Nothing writes or faults where it did not.

// RUN: split-file %s %t
// RUN: %exits(0) bufx-lint --before=%t/old.mlir %t/new.mlir > %t/out
// RUN: FileCheck %s --input-file=%t/out --implicit-check-not=error: \
// RUN:   --implicit-check-not=unproved:

// CHECK: proved: behaves as before

//--- old.mlir
func.func @never_empty(%A: memref<16xi32>, %x: i32, %n: index) {
  affine.for %i = 0 to affine_map<()[s0] -> (s0 mod 5 + 1)>()[%n] {
    affine.store %x, %A[0] : memref<16xi32>
    affine.store %x, %A[%i + 1] : memref<16xi32>
  }
  return
}

func.func @load_in_bounds(%A: memref<16xi32>, %n: index) {
  affine.for %i = 0 to %n {
    %v = affine.load %A[15] : memref<16xi32>
    %w = affine.load %A[0] : memref<16xi32>
    %s = arith.addi %v, %w : i32
    affine.store %s, %A[0] : memref<16xi32>
  }
  return
}

func.func @odd_divisor(%A: memref<16xi32>, %n: index) {
  %d = affine.apply affine_map<()[s0] -> (s0 * 2 + 1)>()[%n]
  affine.for %i = 0 to %n {
    %r = arith.remsi %n, %d : index
    %v = arith.index_cast %r : index to i32
    affine.store %v, %A[%i] : memref<16xi32>
  }
  return
}

//--- new.mlir
func.func @never_empty(%A: memref<16xi32>, %x: i32, %n: index) {
  affine.store %x, %A[0] : memref<16xi32>
  affine.for %i = 0 to affine_map<()[s0] -> (s0 mod 5 + 1)>()[%n] {
    affine.store %x, %A[%i + 1] : memref<16xi32>
  }
  return
}

func.func @load_in_bounds(%A: memref<16xi32>, %n: index) {
  %v = affine.load %A[15] : memref<16xi32>
  affine.for %i = 0 to %n {
    %w = affine.load %A[0] : memref<16xi32>
    %s = arith.addi %v, %w : i32
    affine.store %s, %A[0] : memref<16xi32>
  }
  return
}

func.func @odd_divisor(%A: memref<16xi32>, %n: index) {
  %d = affine.apply affine_map<()[s0] -> (s0 * 2 + 1)>()[%n]
  %r = arith.remsi %n, %d : index
  affine.for %i = 0 to %n {
    %v = arith.index_cast %r : index to i32
    affine.store %v, %A[%i] : memref<16xi32>
  }
  return
}
