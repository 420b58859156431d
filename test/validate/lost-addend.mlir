// A kernel that is too long to run loses every eighth addend. The witness needs only that one.

// RUN: sed 's/END/8/' %s > %t.old
// RUN: sed 's/END/7/' %s > %t.new
// RUN: %exits(1) bufx-lint --before=%t.old %t.new | FileCheck %s --implicit-check-not='more cells'

// CHECK: error: %C[0, 0] ends as
// CHECK: witness: call @f with cell
!matrix = memref<1024x1024xi32>
func.func @f(%A: !matrix, %B: !matrix, %C: !matrix) {
  affine.for %i = 0 to 1024 {
    affine.for %j = 0 to 1024 {
      affine.for %t = 0 to 128 {
        affine.for %k = 0 to END {
          %a = affine.load %A[%i, %t * 8 + %k] : !matrix
          %b = affine.load %B[%t * 8 + %k, %j] : !matrix
          %c = affine.load %C[%i, %j] : !matrix
          %p = arith.muli %a, %b : i32
          %s = arith.addi %c, %p : i32
          affine.store %s, %C[%i, %j] : !matrix
        }
      }
    }
  }
  return
}
