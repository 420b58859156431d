// A step of one leaves the trip count without a bound.
// RUN: %exits(1) bufx-lint --error=stack-growth %s | FileCheck %s
// CHECK: error: {{.*}}[stack-growth]

func.func @f(%arg0: index, %arg1: index, %arg2: index) {
  scf.for %arg3 = %arg1 to %arg0 step %arg2 {
    %alloca = memref.alloca() : memref<4xf32>
  }
  return
}
