// Lowerings that keep memrefs.

// DEFINE: %{check} = bufx-lint --before=%s - | FileCheck %s
// RUN: mlir-opt %s --convert-linalg-to-loops | %{check}
// RUN: mlir-opt %s --convert-linalg-to-parallel-loops | %{check}
// RUN: mlir-opt %s --convert-linalg-to-loops --fold-memref-alias-ops | %{check}
// RUN: mlir-opt %s --expand-strided-metadata | %{check}
// RUN: mlir-opt %s --inline | %{check}
// RUN: mlir-opt %s --canonicalize | %{check}
// RUN: mlir-opt %s --convert-vector-to-scf=full-unroll | %{check}
// RUN: mlir-opt %s --buffer-results-to-out-params='hoist-static-allocs modify-public-functions' | %{check}
// CHECK: proved: behaves as before

!rows = memref<?x64xf32, strided<[64, 1], offset: 128>>

memref.global "private" constant @weights : memref<2xf32> = dense<[2.0, 3.0]>

func.func private @multiply(%A: !rows, %B: memref<64x?xf32>, %C: memref<?x?xf32>) {
  linalg.matmul ins(%A, %B : !rows, memref<64x?xf32>) outs(%C : memref<?x?xf32>)
  return
}

func.func @product(%A: memref<128x64xf32>, %B: memref<64x?xf32>, %C: memref<?x?xf32>, %n: index) {
  %zero = arith.constant 0.0 : f32
  %rows = memref.subview %A[2, 0] [%n, 64] [1, 1] : memref<128x64xf32> to !rows
  linalg.fill ins(%zero : f32) outs(%C : memref<?x?xf32>)
  call @multiply(%rows, %B, %C) : (!rows, memref<64x?xf32>, memref<?x?xf32>) -> ()
  return
}

func.func @flattened(%A: memref<100x100xf32>) -> memref<10000xf32> {
  %flat = memref.collapse_shape %A [[0, 1]] : memref<100x100xf32> into memref<10000xf32>
  %out = memref.alloc() : memref<10000xf32>
  linalg.exp ins(%flat : memref<10000xf32>) outs(%out : memref<10000xf32>)
  return %out : memref<10000xf32>
}

func.func @scaled(%x: f32) -> f32 {
  %c1 = arith.constant 1 : index
  %weights = memref.get_global @weights : memref<2xf32>
  %w = memref.load %weights[%c1] : memref<2xf32>
  %r = arith.mulf %w, %x : f32
  return %r : f32
}

func.func @vectors(%A: memref<?x4xf32>, %B: memref<2x4xf32>, %i: index, %pad: f32) {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %A[%i, %c0], %pad : memref<?x4xf32>, vector<2x4xf32>
  %w = arith.mulf %v, %v : vector<2x4xf32>
  vector.transfer_write %w, %B[%c0, %c0] : vector<2x4xf32>, memref<2x4xf32>
  return
}
