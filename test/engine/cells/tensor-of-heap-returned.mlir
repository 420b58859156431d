// The buffer goes to the caller as a tensor.
// RUN: bufx-lint %s | FileCheck %s
// CHECK: {{^}}proved:

func.func @f() -> tensor<4xf32> {
  %m = memref.alloc() : memref<4xf32>
  %t = bufferization.to_tensor %m restrict writable : memref<4xf32> to tensor<4xf32>
  return %t : tensor<4xf32>
}
