// Results that agree for a reason other than being computed alike.

// RUN: split-file %s %t
// RUN: %exits(0) bufx-lint --before=%t/old.mlir %t/new.mlir > %t/out
// RUN: FileCheck %s --input-file=%t/out --implicit-check-not=error: \
// RUN:   --implicit-check-not=unproved:

// CHECK: proved: behaves as before

//--- old.mlir
func.func @integer_sum(%A: memref<?x?xi32>, %S: memref<16xi32>, %n: index, %m: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %m {
      %v = affine.load %A[%i, %j] : memref<?x?xi32>
      %w = affine.load %S[0] : memref<16xi32>
      %s = arith.addi %v, %w : i32
      affine.store %s, %S[0] : memref<16xi32>
    }
  }
  return
}

func.func @fast_math(%A: memref<?xf32>, %x: f32, %n: index) -> f32 {
  %r = affine.for %i = 0 to %n iter_args(%a = %x) -> f32 {
    %v = affine.load %A[%i] : memref<?xf32>
    %s = arith.addf %a, %v fastmath<reassoc> : f32
    affine.yield %s : f32
  }
  return %r : f32
}

func.func @fresh_memory(%A: memref<16xi32>, %x: i32) {
  %t = memref.alloca() : memref<16xi32>
  %v = affine.load %t[0] : memref<16xi32>
  affine.store %v, %A[0] : memref<16xi32>
  return
}

func.func @cancels(%A: memref<16xi32>) -> i32 {
  %a = affine.load %A[0] : memref<16xi32>
  %b = affine.load %A[0] : memref<16xi32>
  %r = arith.subi %a, %b : i32
  return %r : i32
}

//--- new.mlir
func.func @integer_sum(%A: memref<?x?xi32>, %S: memref<16xi32>, %n: index, %m: index) {
  affine.for %j = 0 to %m {
    affine.for %i = 0 to %n {
      %v = affine.load %A[%i, %j] : memref<?x?xi32>
      %w = affine.load %S[0] : memref<16xi32>
      %s = arith.addi %v, %w : i32
      affine.store %s, %S[0] : memref<16xi32>
    }
  }
  return
}

func.func @fast_math(%A: memref<?xf32>, %x: f32, %n: index) -> f32 {
  %r = affine.for %i = 0 to %n iter_args(%a = %x) -> f32 {
    %v = affine.load %A[symbol(%n) - %i - 1] : memref<?xf32>
    %s = arith.addf %a, %v fastmath<reassoc> : f32
    affine.yield %s : f32
  }
  return %r : f32
}

func.func @fresh_memory(%A: memref<16xi32>, %x: i32) {
  affine.store %x, %A[0] : memref<16xi32>
  return
}

func.func @cancels(%A: memref<16xi32>) -> i32 {
  %r = arith.constant 0 : i32
  return %r : i32
}
