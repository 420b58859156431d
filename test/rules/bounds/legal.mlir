// The new program may touch what the old one does, and do anything where that
// faults.

// RUN: split-file %s %t
// RUN: %exits(0) bufx-lint --before=%t/old.mlir %t/new.mlir > %t/out
// RUN: FileCheck %s --input-file=%t/out --implicit-check-not=error: \
// RUN:   --implicit-check-not=unproved:

// CHECK: proved: behaves as before

//--- old.mlir
func.func @exact_copy(%A: memref<?xi32>, %B: memref<16xi32>, %n: index) {
  affine.for %i = 0 to min affine_map<()[s0] -> (s0, 16)>()[%n] {
    %v = affine.load %A[%i] : memref<?xi32>
    affine.store %v, %B[%i] : memref<16xi32>
  }
  return
}

func.func @old_faults_too(%A: memref<16xi32>, %B: memref<16xi32>, %n: index) {
  affine.for %i = 0 to %n {
    %v = affine.load %A[%i] : memref<16xi32>
    affine.store %v, %B[%i] : memref<16xi32>
  }
  return
}

//--- new.mlir
func.func @exact_copy(%A: memref<?xi32>, %B: memref<16xi32>, %n: index) {
  %t = memref.alloca() : memref<16xi32>
  affine.for %i = 0 to min affine_map<()[s0] -> (s0, 16)>()[%n] {
    %v = affine.load %A[%i] : memref<?xi32>
    affine.store %v, %t[%i] : memref<16xi32>
  }
  affine.for %i = 0 to min affine_map<()[s0] -> (s0, 16)>()[%n] {
    %v = affine.load %t[%i] : memref<16xi32>
    affine.store %v, %B[%i] : memref<16xi32>
  }
  return
}

func.func @old_faults_too(%A: memref<16xi32>, %B: memref<16xi32>, %n: index) {
  affine.for %i = 0 to min affine_map<()[s0] -> (s0, 16)>()[%n] {
    %v = affine.load %A[%i] : memref<16xi32>
    affine.store %v, %B[%i] : memref<16xi32>
  }
  return
}
