// No step gives more than a hundred iterations.
// RUN: bufx-lint --error=stack-growth %s | FileCheck %s
// CHECK: {{^}}proved:

func.func @f(%arg0: index) {
  %c0 = arith.constant 0 : index
  %c100 = arith.constant 100 : index
  scf.for %arg1 = %c0 to %c100 step %arg0 {
    %alloca = memref.alloca() : memref<4xf32>
  }
  return
}
