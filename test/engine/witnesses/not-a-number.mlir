// Only NaN fails both comparisons.
// RUN: %exits(1) bufx-lint %s | FileCheck %s
// CHECK: error: {{.*}}[leak]

func.func @f(%arg0: f32, %arg1: f32) {
  %alloc = memref.alloc() : memref<4xi32>
  %0 = arith.cmpf olt, %arg0, %arg1 : f32
  %1 = arith.cmpf oge, %arg0, %arg1 : f32
  scf.if %0 {
    memref.dealloc %alloc : memref<4xi32>
  }
  scf.if %1 {
    memref.dealloc %alloc : memref<4xi32>
  }
  return
}
