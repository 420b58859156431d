// A tensor stands for its buffer after a select too.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f(%c: i1, %o: tensor<4xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %a = memref.alloc() : memref<4xf32>
  %t = bufferization.to_tensor %a restrict : memref<4xf32> to tensor<4xf32>
  %u = arith.select %c, %t, %o : tensor<4xf32>
  memref.dealloc %a : memref<4xf32>
  %v = tensor.extract %u[%c0] : tensor<4xf32>
  return %v : f32
}

// CHECK: unproved: {{.*}} [use-after-free]
// CHECK: {{^}}unproved:
