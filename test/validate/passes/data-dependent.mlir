// Subscripts and branches that depend on data, and calls, keep their order.

// DEFINE: %{check} = bufx-lint --before=%s - | FileCheck %s
// RUN: mlir-opt %s --affine-loop-tile=tile-size=4 | %{check}
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-unroll{unroll-factor=2}))' | %{check}
// RUN: mlir-opt %s --lower-affine --cse --canonicalize | %{check}
// CHECK: proved: behaves as before

func.func private @next(i32, memref<4xi32>) -> i32

func.func @histogram(%I: memref<?xindex>, %H: memref<64xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %I, %c0 : memref<?xindex>
  affine.for %i = 0 to %n {
    %k = affine.load %I[%i] : memref<?xindex>
    %v = memref.load %H[%k] : memref<64xi32>
    %s = arith.addi %v, %x : i32
    memref.store %s, %H[%k] : memref<64xi32>
  }
  return
}

func.func @clamp(%A: memref<?xf32>, %top: f32) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %A, %c0 : memref<?xf32>
  affine.for %i = 0 to %n {
    %v = affine.load %A[%i] : memref<?xf32>
    %isOver = arith.cmpf ogt, %v, %top : f32
    scf.if %isOver {
      memref.store %top, %A[%i] : memref<?xf32>
    }
  }
  return
}

func.func @calls(%A: memref<?xi32>, %state: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %A, %c0 : memref<?xi32>
  affine.for %i = 0 to %n {
    %v = affine.load %A[%i] : memref<?xi32>
    %w = func.call @next(%v, %state) : (i32, memref<4xi32>) -> i32
    affine.store %w, %A[%i] : memref<?xi32>
  }
  return
}
