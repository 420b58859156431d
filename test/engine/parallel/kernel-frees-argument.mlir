// A launch only lends its buffers, so a kernel that frees one is not proved.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}} [unknown-owner]

module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%a: memref<4xf32>) kernel {
      memref.dealloc %a : memref<4xf32>
      gpu.return
    }
  }
  func.func @f() {
    %c1 = arith.constant 1 : index
    %a = memref.alloc() : memref<4xf32>
    gpu.launch_func @m::@k blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1) args(%a : memref<4xf32>)
    memref.dealloc %a : memref<4xf32>
    return
  }
}
