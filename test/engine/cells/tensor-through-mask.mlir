// The result of the mask may stand for the freed buffer.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f(%n: index, %p: i1) {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<4xf32>
  %v = bufferization.to_tensor %m restrict : memref<4xf32> to tensor<4xf32>
  %k = vector.create_mask %n : vector<4xi1>
  %e = arith.constant dense<0.0> : vector<4xf32>
  %r = vector.mask %k { vector.transfer_write %e, %v[%c0] : vector<4xf32>, tensor<4xf32> } : vector<4xi1> -> tensor<4xf32>
  memref.dealloc %m : memref<4xf32>
  %x = tensor.extract %r[%c0] : tensor<4xf32>
  vector.print %x : f32
  return
}

// CHECK: unproved: {{.*}} [unknown-op]
// CHECK: {{^}}unproved:
