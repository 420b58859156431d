// An alloca that only the last iteration runs is no certain growth.
// RUN: %exits(3) bufx-lint --error=stack-growth %s | FileCheck %s
// CHECK: unproved: {{.*}}[stack-growth]

func.func @f(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = arith.subi %n, %c1 : index
  scf.for %i = %c0 to %n step %c1 {
    %isLast = arith.cmpi eq, %i, %last : index
    scf.if %isLast {
      %a = memref.alloca() : memref<4xf32>
    }
  }
  return
}
