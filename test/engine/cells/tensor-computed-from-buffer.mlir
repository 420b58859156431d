// A tensor that is computed into another one no longer stands for its buffer.
// RUN: bufx-lint %s | FileCheck %s
// CHECK: {{^}}proved:

func.func @f() -> tensor<4xf32> {
  %a = memref.alloc() : memref<4xf32>
  %t = bufferization.to_tensor %a restrict : memref<4xf32> to tensor<4xf32>
  %empty = tensor.empty() : tensor<4xf32>
  %copy = linalg.copy ins(%t : tensor<4xf32>) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %sum = arith.addf %t, %copy : tensor<4xf32>
  memref.dealloc %a : memref<4xf32>
  return %sum : tensor<4xf32>
}
