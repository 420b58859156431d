// The tensor's storage is freed under another name.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[unknown-op]

func.func @f() -> f32 {
  %c0 = arith.constant 0 : index
  %t = bufferization.alloc_tensor() : tensor<4xf32>
  %m = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  %u = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  bufferization.dealloc_tensor %u : tensor<?xf32>
  %v = memref.load %m[%c0] : memref<4xf32>
  return %v : f32
}
