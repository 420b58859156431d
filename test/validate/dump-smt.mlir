// Each query is a whole SMT-LIB script that states the answer it got.

// RUN: rm -rf %t
// RUN: sed '/^ *%%v = /d; s/^  affine.for/  %%v = affine.load %%A[5] : memref<16xi32>\n&/' %s \
// RUN:   | bufx-lint --dump-smt=%t --before=%s -
// RUN: FileCheck %s --input-file=%t/0001-clobber.smt2
// CHECK: (set-logic UFNIA)
// CHECK-NEXT: (set-info :status unsat)
// CHECK-NEXT: (declare-const x0 Int)
// CHECK: (+ 5 (* (- 2) x0))
// CHECK: (check-sat)

func.func @f(%A: memref<16xi32>) {
  affine.for %i = 0 to 8 {
    %v = affine.load %A[5] : memref<16xi32>
    affine.store %v, %A[%i * 2] : memref<16xi32>
  }
  return
}
