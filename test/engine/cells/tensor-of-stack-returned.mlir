// The tensor may stand for a stack buffer of a call that has returned.
// RUN: not bufx-lint %s | FileCheck %s

func.func private @make() -> tensor<4xf32> {
  %a = memref.alloca() : memref<4xf32>
  %t = bufferization.to_tensor %a restrict : memref<4xf32> to tensor<4xf32>
  return %t : tensor<4xf32>
}
func.func @f() -> f32 {
  %c0 = arith.constant 0 : index
  %t = call @make() : () -> tensor<4xf32>
  %b = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  %v = memref.load %b[%c0] : memref<4xf32>
  return %v : f32
}

// CHECK: unproved: {{.*}} [stack-escape]
// CHECK: {{^}}unproved:
