// The result may stand for a stack buffer.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f() -> tensor<8xf32> {
  %a = memref.alloca() : memref<8xf32>
  %t = bufferization.to_tensor %a restrict writable : memref<8xf32> to tensor<8xf32>
  return %t : tensor<8xf32>
}

// CHECK: unproved: {{.*}} [stack-escape]
// CHECK: {{^}}unproved:
