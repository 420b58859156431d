// A value of an unregistered type may stand for the freed buffer.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[use-after-free]

func.func @f() {
  %m = memref.alloc() : memref<4xf32>
  %t = bufferization.to_tensor %m restrict : memref<4xf32> to tensor<4xf32>
  %v = "torch_c.from_builtin_tensor"(%t) : (tensor<4xf32>) -> !torch.vtensor<[4],f32>
  memref.dealloc %m : memref<4xf32>
  "torch.print"(%v) : (!torch.vtensor<[4],f32>) -> ()
  return
}
