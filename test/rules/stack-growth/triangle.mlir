// The product of the trip counts passes the limit, but the nest does not.
// RUN: %exits(3) bufx-lint --error=stack-growth %s | FileCheck %s
// CHECK: unproved: {{.*}}[stack-growth]

func.func @f() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 300 : index
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %i step %c1 {
      %a = memref.alloca() : memref<4xf32>
    }
  }
  return
}
