// A global keeps a tensor that stands for the freed buffer.
// RUN: not bufx-lint %s | FileCheck %s

ml_program.global private mutable @g : tensor<4xf32>
func.func @f(%n: index, %p: i1) {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<4xf32>
  %v = bufferization.to_tensor %m restrict : memref<4xf32> to tensor<4xf32>
  ml_program.global_store @g = %v : tensor<4xf32>
  %r = ml_program.global_load @g : tensor<4xf32>
  memref.dealloc %m : memref<4xf32>
  %x = tensor.extract %r[%c0] : tensor<4xf32>
  vector.print %x : f32
  return
}

// CHECK: unproved: {{.*}} [unknown-op]
// CHECK: {{^}}unproved:
