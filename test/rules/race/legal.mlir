// Iterations that share nothing, or only an integer reduction, may run in
// parallel.

// RUN: split-file %s %t
// RUN: %exits(0) bufx-lint --before=%t/old.mlir %t/new.mlir > %t/out
// RUN: FileCheck %s --input-file=%t/out --implicit-check-not=error: \
// RUN:   --implicit-check-not=unproved:

// CHECK: proved: behaves as before

//--- old.mlir
func.func @independent(%A: memref<16xi32>, %B: memref<16xi32>, %n: index) {
  affine.for %i = 0 to %n {
    %v = affine.load %A[%i] : memref<16xi32>
    %w = affine.load %B[%i] : memref<16xi32>
    %s = arith.addi %v, %w : i32
    affine.store %s, %B[%i] : memref<16xi32>
  }
  return
}

func.func @reduction(%A: memref<?xi32>, %x: i32, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> i32 {
    %v = memref.load %A[%i] : memref<?xi32>
    %s = arith.addi %a, %v : i32
    scf.yield %s : i32
  }
  return %r : i32
}

//--- new.mlir
func.func @independent(%A: memref<16xi32>, %B: memref<16xi32>, %n: index) {
  affine.parallel (%i) = (0) to (symbol(%n)) {
    %v = affine.load %A[%i] : memref<16xi32>
    %w = affine.load %B[%i] : memref<16xi32>
    %s = arith.addi %v, %w : i32
    affine.store %s, %B[%i] : memref<16xi32>
  }
  return
}

func.func @reduction(%A: memref<?xi32>, %x: i32, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%x) -> i32 {
    %v = memref.load %A[%i] : memref<?xi32>
    scf.reduce(%v : i32) {
    ^bb0(%a: i32, %b: i32):
      %s = arith.addi %a, %b : i32
      scf.reduce.return %s : i32
    }
  }
  return %r : i32
}
