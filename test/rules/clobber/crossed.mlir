// Each load moves across a write of its cell.

// RUN: split-file %s %t
// RUN: %exits(1) bufx-lint --before=%t/old.mlir %t/new.mlir > %t/out
// RUN: FileCheck %s --input-file=%t/out --implicit-check-not=error: \
// RUN:   --implicit-check-not=unproved:

// CHECK: error: affine.load moved across{{.*}}[clobber]
// CHECK: old.mlir:{{.*}} note: it stood here
// CHECK: old.mlir:{{.*}} note: this is the access that it crossed
// CHECK: note: as a result, %A[8] ends as
// CHECK: witness: call @plain with cell
// CHECK: error: affine.load{{.*}}[clobber]
// CHECK: witness: call @late with %n = 5002
// CHECK: error: affine.load{{.*}}[clobber]
// CHECK: error: affine.load{{.*}}[clobber]

//--- old.mlir
func.func @plain(%A: memref<16xi32>) {
  affine.for %i = 0 to 8 {
    %v = affine.load %A[6] : memref<16xi32>
    %w = affine.load %A[%i * 2] : memref<16xi32>
    %s = arith.addi %v, %w : i32
    affine.store %s, %A[%i * 2] : memref<16xi32>
  }
  return
}

func.func @late(%A: memref<65536xi32>, %n: index) {
  affine.for %i = 0 to %n {
    %v = affine.load %A[15000] : memref<65536xi32>
    %w = affine.load %A[%i * 3] : memref<65536xi32>
    %s = arith.addi %v, %w : i32
    affine.store %s, %A[%i * 3] : memref<65536xi32>
  }
  return
}

func.func @through_a_view(%A: memref<16xi32>) {
  %odd = memref.subview %A[1] [8] [2] : memref<16xi32> to memref<8xi32, strided<[2], offset: 1>>
  affine.for %i = 0 to 8 {
    %v = affine.load %A[5] : memref<16xi32>
    %w = affine.load %odd[%i] : memref<8xi32, strided<[2], offset: 1>>
    %s = arith.addi %v, %w : i32
    affine.store %s, %odd[%i] : memref<8xi32, strided<[2], offset: 1>>
  }
  return
}

func.func @store_above_an_earlier_read(%A: memref<16xi32>, %x: i32) {
  affine.for %i = 0 to 8 {
    %v = affine.load %A[9] : memref<16xi32>
    %w = affine.load %A[%i] : memref<16xi32>
    %s = arith.addi %v, %w : i32
    affine.store %s, %A[%i] : memref<16xi32>
    affine.store %x, %A[9] : memref<16xi32>
  }
  return
}

//--- new.mlir
func.func @plain(%A: memref<16xi32>) {
  %v = affine.load %A[6] : memref<16xi32>
  affine.for %i = 0 to 8 {
    %w = affine.load %A[%i * 2] : memref<16xi32>
    %s = arith.addi %v, %w : i32
    affine.store %s, %A[%i * 2] : memref<16xi32>
  }
  return
}

func.func @late(%A: memref<65536xi32>, %n: index) {
  %v = affine.load %A[15000] : memref<65536xi32>
  affine.for %i = 0 to %n {
    %w = affine.load %A[%i * 3] : memref<65536xi32>
    %s = arith.addi %v, %w : i32
    affine.store %s, %A[%i * 3] : memref<65536xi32>
  }
  return
}

func.func @through_a_view(%A: memref<16xi32>) {
  %odd = memref.subview %A[1] [8] [2] : memref<16xi32> to memref<8xi32, strided<[2], offset: 1>>
  %v = affine.load %A[5] : memref<16xi32>
  affine.for %i = 0 to 8 {
    %w = affine.load %odd[%i] : memref<8xi32, strided<[2], offset: 1>>
    %s = arith.addi %v, %w : i32
    affine.store %s, %odd[%i] : memref<8xi32, strided<[2], offset: 1>>
  }
  return
}

func.func @store_above_an_earlier_read(%A: memref<16xi32>, %x: i32) {
  %v = affine.load %A[9] : memref<16xi32>
  affine.for %i = 0 to 8 {
    %w = affine.load %A[%i] : memref<16xi32>
    %s = arith.addi %v, %w : i32
    affine.store %s, %A[%i] : memref<16xi32>
    affine.store %x, %A[9] : memref<16xi32>
  }
  return
}
