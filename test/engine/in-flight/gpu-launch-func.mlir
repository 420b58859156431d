// The arguments of an async kernel must outlive it.
// RUN: %exits(1) bufx-lint %s | FileCheck %s

module attributes {gpu.container_module} {
  gpu.module @k {
    gpu.func @run(%a: memref<4xf32>) kernel {
      gpu.return
    }
  }
  func.func @f() {
    %c1 = arith.constant 1 : index
    %a = gpu.alloc () : memref<4xf32>
    %t = gpu.launch_func async @k::@run blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1) args(%a : memref<4xf32>)
    // CHECK: :[[@LINE+2]]:5: error: {{.*}} [in-flight]
    // CHECK: witness: call @f
    gpu.dealloc %a : memref<4xf32>
    gpu.wait [%t]
    return
  }
}
