// The new program touches a cell that is not there.

// RUN: split-file %s %t
// RUN: %exits(1) bufx-lint --before=%t/old.mlir %t/new.mlir > %t/out
// RUN: FileCheck %s --input-file=%t/out --implicit-check-not=error: \
// RUN:   --implicit-check-not=unproved:

// CHECK: error: %A[0] is touched out of bounds{{.*}}[bounds]
// CHECK: witness: call @whole_tile with %n = 0, size0 of %A = 0
// CHECK: error: %A[0, 4]{{.*}}[bounds]
// CHECK: error: %A[4096, 0]{{.*}}[bounds]

//--- old.mlir
func.func @whole_tile(%A: memref<?xi32>, %B: memref<16xi32>, %n: index) {
  affine.for %i = 0 to min affine_map<()[s0] -> (s0, 16)>()[%n] {
    %v = affine.load %A[%i] : memref<?xi32>
    affine.store %v, %B[%i] : memref<16xi32>
  }
  return
}

func.func @own_dimension(%A: memref<4x4xi32>) -> i32 {
  %v = affine.load %A[1, 0] : memref<4x4xi32>
  return %v : i32
}

func.func @too_long_to_run(%A: memref<4096x4096xi32>, %x: i32) {
  affine.for %i = 0 to 4096 {
    affine.for %j = 0 to 4096 {
      affine.store %x, %A[%i, %j] : memref<4096x4096xi32>
    }
  }
  return
}

//--- new.mlir
func.func @whole_tile(%A: memref<?xi32>, %B: memref<16xi32>, %n: index) {
  %t = memref.alloca() : memref<16xi32>
  affine.for %i = 0 to 16 {
    %v = affine.load %A[%i] : memref<?xi32>
    affine.store %v, %t[%i] : memref<16xi32>
  }
  affine.for %i = 0 to min affine_map<()[s0] -> (s0, 16)>()[%n] {
    %v = affine.load %t[%i] : memref<16xi32>
    affine.store %v, %B[%i] : memref<16xi32>
  }
  return
}

func.func @own_dimension(%A: memref<4x4xi32>) -> i32 {
  %v = affine.load %A[0, 4] : memref<4x4xi32>
  return %v : i32
}

func.func @too_long_to_run(%A: memref<4096x4096xi32>, %x: i32) {
  affine.for %i = 0 to 4097 {
    affine.for %j = 0 to 4096 {
      affine.store %x, %A[%i, %j] : memref<4096x4096xi32>
    }
  }
  return
}
