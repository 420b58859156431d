// An argument that only has to be in bounds is no cause of the leak.
// RUN: %exits(1) bufx-lint %s | FileCheck %s
// CHECK: error: %a is never freed [leak]

func.func @f(%i: index) -> f32 {
  %a = memref.alloc() : memref<4xf32>
  %v = memref.load %a[%i] : memref<4xf32>
  return %v : f32
}
