// arith.remsi counts as speculatable whatever its divisor, so it leaves a loop
// that is empty when the divisor is zero.
// RUN: %exits(1) bufx-lint %s --loop-invariant-code-motion | FileCheck %s
// CHECK: error: pass loop-invariant-code-motion: {{.*}} [speculation]

func.func @f(%A: memref<?xindex>, %x: index, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %r = arith.remsi %x, %n : index
    memref.store %r, %A[%i] : memref<?xindex>
  }
  return
}
