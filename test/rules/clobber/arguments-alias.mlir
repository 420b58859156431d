// With --args-may-alias a store to one argument can clobber another.

// RUN: split-file %s %t
// RUN: %exits(1) bufx-lint --args-may-alias --before=%t/old.mlir %t/new.mlir > %t/out
// RUN: FileCheck %s --input-file=%t/out --implicit-check-not=error: \
// RUN:   --implicit-check-not=unproved:

// CHECK: error: affine.load{{.*}}[clobber]
// CHECK: witness: {{.*}}%A and %B are the same buffer

//--- old.mlir
func.func @f(%A: memref<16xi32>, %B: memref<16xi32>) {
  affine.for %i = 0 to 8 {
    %v = affine.load %B[0] : memref<16xi32>
    %w = affine.load %A[%i] : memref<16xi32>
    %s = arith.addi %v, %w : i32
    affine.store %s, %A[%i] : memref<16xi32>
  }
  return
}

//--- new.mlir
func.func @f(%A: memref<16xi32>, %B: memref<16xi32>) {
  %v = affine.load %B[0] : memref<16xi32>
  affine.for %i = 0 to 8 {
    %w = affine.load %A[%i] : memref<16xi32>
    %s = arith.addi %v, %w : i32
    affine.store %s, %A[%i] : memref<16xi32>
  }
  return
}
