// A tensor stands for its buffer after a yield too.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f(%c: i1, %o: tensor<4xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %a = memref.alloc() : memref<4xf32>
  %t = bufferization.to_tensor %a restrict : memref<4xf32> to tensor<4xf32>
  %u = scf.if %c -> tensor<4xf32> {
    scf.yield %t : tensor<4xf32>
  } else {
    scf.yield %o : tensor<4xf32>
  }
  memref.dealloc %a : memref<4xf32>
  %b = bufferization.to_buffer %u : tensor<4xf32> to memref<4xf32>
  %v = memref.load %b[%c0] : memref<4xf32>
  return %v : f32
}

// CHECK: unproved: {{.*}} [unknown-op]
// CHECK: {{^}}unproved:
