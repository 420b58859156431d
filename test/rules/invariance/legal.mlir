// A carried value changes, but not modulo 4; scratch serves one iteration at a
// time.

// RUN: split-file %s %t
// RUN: %exits(0) bufx-lint --before=%t/old.mlir %t/new.mlir > %t/out
// RUN: FileCheck %s --input-file=%t/out --implicit-check-not=error: \
// RUN:   --implicit-check-not=unproved:

// CHECK: proved: behaves as before

//--- old.mlir
func.func @same_lane(%A: memref<16xi32>, %B: memref<16xi32>, %from: index, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k = arith.constant 8 : index
  %end = scf.for %i = %c0 to %n step %c1 iter_args(%at = %from) -> index {
    %lane = affine.apply affine_map<(d0) -> (d0 mod 4)>(%at)
    %v = memref.load %A[%lane] : memref<16xi32>
    memref.store %v, %B[%i] : memref<16xi32>
    %next = arith.addi %at, %k : index
    scf.yield %next : index
  }
  return
}

func.func @scratch(%A: memref<16xi32>, %n: index) {
  affine.for %i = 0 to %n {
    %t = memref.alloc() : memref<16xi32>
    memref.copy %A, %t : memref<16xi32> to memref<16xi32>
    %v = affine.load %t[3] : memref<16xi32>
    %w = affine.load %A[%i] : memref<16xi32>
    %s = arith.addi %v, %w : i32
    affine.store %s, %A[%i] : memref<16xi32>
    memref.dealloc %t : memref<16xi32>
  }
  return
}

//--- new.mlir
func.func @same_lane(%A: memref<16xi32>, %B: memref<16xi32>, %from: index, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k = arith.constant 8 : index
  %lane = affine.apply affine_map<(d0) -> (d0 mod 4)>(%from)
  %end = scf.for %i = %c0 to %n step %c1 iter_args(%at = %from) -> index {
    %v = memref.load %A[%lane] : memref<16xi32>
    memref.store %v, %B[%i] : memref<16xi32>
    %next = arith.addi %at, %k : index
    scf.yield %next : index
  }
  return
}

func.func @scratch(%A: memref<16xi32>, %n: index) {
  %t = memref.alloc() : memref<16xi32>
  affine.for %i = 0 to %n {
    memref.copy %A, %t : memref<16xi32> to memref<16xi32>
    %v = affine.load %t[3] : memref<16xi32>
    %w = affine.load %A[%i] : memref<16xi32>
    %s = arith.addi %v, %w : i32
    affine.store %s, %A[%i] : memref<16xi32>
  }
  memref.dealloc %t : memref<16xi32>
  return
}
