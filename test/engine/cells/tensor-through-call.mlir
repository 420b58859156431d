// A tensor stands for its buffer in a callee too.
// RUN: not bufx-lint %s | FileCheck %s

func.func private @first(%t: tensor<4xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %b = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  %v = memref.load %b[%c0] : memref<4xf32>
  return %v : f32
}
func.func @f() -> f32 {
  %a = memref.alloc() : memref<4xf32>
  %t = bufferization.to_tensor %a restrict : memref<4xf32> to tensor<4xf32>
  memref.dealloc %a : memref<4xf32>
  %v = call @first(%t) : (tensor<4xf32>) -> f32
  return %v : f32
}

// CHECK: unproved: {{.*}} [unknown-op]
// CHECK: {{^}}unproved:
