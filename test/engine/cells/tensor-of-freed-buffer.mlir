// The result of bufferization.to_tensor reads the buffer that it came from.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f() -> f32 {
  %c0 = arith.constant 0 : index
  %a = memref.alloc() : memref<4xf32>
  %t = bufferization.to_tensor %a restrict : memref<4xf32> to tensor<4xf32>
  memref.dealloc %a : memref<4xf32>
  %v = tensor.extract %t[%c0] : tensor<4xf32>
  return %v : f32
}

// CHECK: {{^(faulty|unproved)}}:
