// Freeing a tensor may free the buffer that it stands for.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[unknown-op]

func.func @f() {
  %m = memref.alloc() : memref<4xf32>
  %t = bufferization.to_tensor %m restrict writable : memref<4xf32> to tensor<4xf32>
  bufferization.dealloc_tensor %t : tensor<4xf32>
  memref.dealloc %m : memref<4xf32>
  return
}
