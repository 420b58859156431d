// The token may be waited for in another type.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[in-flight]

llvm.func @mgpuStreamSynchronize(!llvm.ptr)
func.func @f() {
  %zero = arith.constant 0.0 : f32
  %m = gpu.alloc() : memref<4xf32>
  %t = gpu.memset async %m, %zero : memref<4xf32>, f32
  %s = builtin.unrealized_conversion_cast %t : !gpu.async.token to !llvm.ptr
  llvm.call @mgpuStreamSynchronize(%s) : (!llvm.ptr) -> ()
  gpu.dealloc %m : memref<4xf32>
  return
}
