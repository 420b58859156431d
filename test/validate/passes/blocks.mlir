// Counted loops are still known once they are blocks.

// RUN: mlir-opt %s --convert-scf-to-cf -o %t
// RUN: bufx-lint --before=%s %t
// RUN: bufx-lint --before=%t %s
// RUN: mlir-opt %t --canonicalize --cse | bufx-lint --before=%t -

// RUN: sed 's/constant 2 : index/constant 3 : index/' %t | %exits(1) bufx-lint --before=%s - \
// RUN:   | FileCheck %s --check-prefix=STEP
// STEP: error: {{.*}} [contents]

// A loop with another test is not taken for one of them.
// RUN: sed 's/cmpi slt/cmpi sle/' %t | %exits(1) bufx-lint --before=%s -

func.func @f(%A: memref<?x?xi32>, %B: memref<?xi32>, %n: index, %m: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0 : i32
  scf.for %i = %c0 to %n step %c1 {
    %sum = scf.for %j = %c0 to %m step %c2 iter_args(%s = %zero) -> i32 {
      %a = memref.load %A[%i, %j] : memref<?x?xi32>
      %isNegative = arith.cmpi sgt, %zero, %a : i32
      scf.if %isNegative {
        memref.store %zero, %A[%i, %j] : memref<?x?xi32>
      }
      %next = arith.addi %s, %a : i32
      scf.yield %next : i32
    }
    memref.store %sum, %B[%i] : memref<?xi32>
  }
  return
}
