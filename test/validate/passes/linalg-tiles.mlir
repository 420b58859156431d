// Tiles of dynamic sizes, each copied into a buffer of bytes and back.

// RUN: split-file %s %t
// RUN: mlir-opt %t/matmul.mlir --transform-preload-library=transform-library-paths=%t/script.mlir \
// RUN:   --transform-interpreter | bufx-lint --before=%t/matmul.mlir - | FileCheck %s

// Loop sizes come from the same operands as in the lowering, even if others disagree.
// RUN: mlir-opt %t/convolution.mlir --convert-linalg-to-loops \
// RUN:   | bufx-lint --before=%t/convolution.mlir - | FileCheck %s
// CHECK: proved: behaves as before

//--- script.mlir
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tile, %loops:3 = transform.structured.tile_using_for %matmul tile_sizes [16, 16, 8]
        : (!op) -> (!op, !op, !op, !op)
    %promoted = transform.structured.promote %tile {operands_to_promote = [0, 1, 2]} : (!op) -> !op
    transform.yield
  }
}

//--- matmul.mlir
func.func @f(%A: memref<?x?xf32>, %B: memref<?x?xf32>, %C: memref<?x?xf32>) {
  linalg.matmul ins(%A, %B : memref<?x?xf32>, memref<?x?xf32>) outs(%C : memref<?x?xf32>)
  return
}

//--- convolution.mlir
func.func @f(%I: memref<?x?x?xf32>, %K: memref<?x?xf32>, %O: memref<?x?x?xf32>) {
  linalg.depthwise_conv_1d_nwc_wc ins(%I, %K : memref<?x?x?xf32>, memref<?x?xf32>)
      outs(%O : memref<?x?x?xf32>)
  return
}
