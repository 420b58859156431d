// The witness gives the arguments the sizes that the casts need.
// RUN: %exits(1) bufx-lint --format=json %s | FileCheck %s
// CHECK: "size0": 1024
// CHECK: "size1": 64

func.func @f(%a: memref<?x?xf32>) {
  %fixed = memref.cast %a : memref<?x?xf32> to memref<1024x64xf32>
  %b = memref.alloc() : memref<1024x64xf32>
  memref.copy %fixed, %b : memref<1024x64xf32> to memref<1024x64xf32>
  return
}
