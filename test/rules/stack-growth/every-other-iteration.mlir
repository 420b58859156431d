// Half of a count without a bound has none either.
// RUN: %exits(1) bufx-lint --error=stack-growth %s | FileCheck %s
// CHECK: error: {{.*}}[stack-growth]

func.func @f(%arg0: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %arg1 = %c0 to %arg0 step %c1 {
    %0 = arith.remui %arg1, %c2 : index
    %1 = arith.cmpi eq, %0, %c0 : index
    scf.if %1 {
      %alloca = memref.alloca() : memref<4xf32>
    }
  }
  return
}
