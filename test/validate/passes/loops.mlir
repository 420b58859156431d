// Stock passes on kernels of any size.

// DEFINE: %{check} = bufx-lint --before=%s - | FileCheck %s
// RUN: mlir-opt %s --affine-loop-tile=tile-size=32 | %{check}
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-unroll{unroll-factor=4}))' | %{check}
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}))' | %{check}
// RUN: mlir-opt %s --affine-parallelize=parallel-reductions | %{check}
// RUN: mlir-opt %s --affine-scalrep --cse --canonicalize | %{check}
// RUN: mlir-opt %s --lower-affine | %{check}
// RUN: mlir-opt %s --lower-affine --scf-for-loop-peeling | %{check}
// CHECK: proved: behaves as before

func.func @matmul(%A: memref<?x?xf32>, %B: memref<?x?xf32>, %C: memref<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %A, %c0 : memref<?x?xf32>
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      affine.for %k = 0 to %n {
        %a = affine.load %A[%i, %k] : memref<?x?xf32>
        %b = affine.load %B[%k, %j] : memref<?x?xf32>
        %c = affine.load %C[%i, %j] : memref<?x?xf32>
        %p = arith.mulf %a, %b : f32
        %s = arith.addf %c, %p : f32
        affine.store %s, %C[%i, %j] : memref<?x?xf32>
      }
    }
  }
  return
}

func.func @dot(%A: memref<?xi32>, %B: memref<?xi32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %n = memref.dim %A, %c0 : memref<?xi32>
  %r = affine.for %i = 0 to %n iter_args(%sum = %x) -> i32 {
    %a = affine.load %A[%i] : memref<?xi32>
    %b = affine.load %B[%i] : memref<?xi32>
    %p = arith.muli %a, %b : i32
    %s = arith.addi %sum, %p : i32
    affine.yield %s : i32
  }
  return %r : i32
}

func.func @total(%A: memref<1000x1000xi32>, %S: memref<1xi32>) {
  affine.for %i = 0 to 1000 {
    affine.for %j = 0 to 1000 {
      %a = affine.load %A[%i, %j] : memref<1000x1000xi32>
      %t = affine.load %S[0] : memref<1xi32>
      %s = arith.addi %t, %a : i32
      affine.store %s, %S[0] : memref<1xi32>
    }
  }
  return
}
