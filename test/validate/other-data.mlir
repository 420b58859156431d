// Each pair differs only on data that the first runs do not have.

// RUN: split-file %s %t
// RUN: %exits(1) bufx-lint --before=%t/old.mlir %t/new.mlir | FileCheck %s

// CHECK: witness: call @relu_dropped {{.*}} = -
// CHECK: witness: call @sum_reversed
// CHECK: witness: call @zero_added {{.*}} = -0
// CHECK: witness: call @needs_one_more_row

// Flags allow another rounding.
// RUN: sed 's/, %v :/, %v fastmath<reassoc> :/' %t/old.mlir > %t/fast.mlir
// RUN: %exits(1) bufx-lint --before=%t/fast.mlir %t/new.mlir | FileCheck %s --check-prefix=FAST
// FAST-NOT: call @sum_reversed

//--- old.mlir
func.func @relu_dropped(%A: memref<4096x4096xf32>) {
  %zero = arith.constant 0.0 : f32
  affine.for %i = 0 to 4096 {
    affine.for %j = 0 to 4096 {
      %v = affine.load %A[%i, %j] : memref<4096x4096xf32>
      %w = arith.maximumf %v, %zero : f32
      affine.store %w, %A[%i, %j] : memref<4096x4096xf32>
    }
  }
  return
}

func.func @sum_reversed(%A: memref<8xf32>, %start: f32) -> f32 {
  %sum = affine.for %i = 0 to 8 iter_args(%s = %start) -> f32 {
    %v = affine.load %A[%i] : memref<8xf32>
    %next = arith.addf %s, %v : f32
    affine.yield %next : f32
  }
  return %sum : f32
}

func.func @zero_added(%x: f32) -> f32 {
  return %x : f32
}

func.func @needs_one_more_row(%R: memref<?xi32>, %A: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %A, %c0 : memref<?xi32>
  affine.for %i = 0 to %n {
    %end = affine.load %R[%i + 1] : memref<?xi32>
    affine.store %end, %A[%i] : memref<?xi32>
  }
  return
}

//--- new.mlir
func.func @relu_dropped(%A: memref<4096x4096xf32>) {
  return
}

func.func @sum_reversed(%A: memref<8xf32>, %start: f32) -> f32 {
  %sum = affine.for %i = 0 to 8 iter_args(%s = %start) -> f32 {
    %v = affine.load %A[7 - %i] : memref<8xf32>
    %next = arith.addf %s, %v : f32
    affine.yield %next : f32
  }
  return %sum : f32
}

func.func @zero_added(%x: f32) -> f32 {
  %zero = arith.constant 0.0 : f32
  %y = arith.addf %x, %zero : f32
  return %y : f32
}

func.func @needs_one_more_row(%R: memref<?xi32>, %A: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %A, %c0 : memref<?xi32>
  affine.for %i = 0 to %n {
    %end = affine.load %R[%i + 1] : memref<?xi32>
    %count = arith.index_cast %end : i32 to index
    scf.for %k = %c0 to %count step %c1 {
      memref.store %end, %A[%i] : memref<?xi32>
    }
  }
  return
}
