// An unregistered terminator may return the tensor of a stack buffer.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[unknown-op]

func.func @f() -> tensor<4xf32> {
  %m = memref.alloca() : memref<4xf32>
  %t = bufferization.to_tensor %m restrict : memref<4xf32> to tensor<4xf32>
  "onnx.Return"(%t) : (tensor<4xf32>) -> ()
}
