// A body without effects reads a tensor that stands for a freed buffer.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f(%idx: tensor<4xindex>) -> tensor<4xf32> {
  %a = memref.alloc() : memref<8xf32>
  %t = bufferization.to_tensor %a restrict : memref<8xf32> to tensor<8xf32>
  memref.dealloc %a : memref<8xf32>
  %e = tensor.empty() : tensor<4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%idx : tensor<4xindex>) outs(%e : tensor<4xf32>) {
  ^bb0(%i: index, %o: f32):
    %v = tensor.extract %t[%i] : tensor<8xf32>
    linalg.yield %v : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK: unproved: {{.*}} [use-after-free]
// CHECK: {{^}}unproved:
