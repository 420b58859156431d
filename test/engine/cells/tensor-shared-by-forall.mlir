// The loop writes to a tensor that stands for a freed buffer.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f(%s: tensor<1xf32>) -> tensor<8xf32> {
  %a = memref.alloc() : memref<8xf32>
  %t = bufferization.to_tensor %a restrict writable : memref<8xf32> to tensor<8xf32>
  memref.dealloc %a : memref<8xf32>
  %r = scf.forall (%i) in (8) shared_outs(%o = %t) -> tensor<8xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %o[%i] [1] [1] : tensor<1xf32> into tensor<8xf32>
    }
  }
  return %r : tensor<8xf32>
}

// CHECK: unproved: {{.*}} [use-after-free]
// CHECK: {{^}}unproved:
