// The counter wraps past its constant bound, in a while loop and in its blocks alike.

// RUN: mlir-opt %s --convert-scf-to-cf --canonicalize=region-simplify=aggressive -o %t
// RUN: bufx-lint --before=%s %t | FileCheck %s
// CHECK: {{^}}proved:

func.func @f() -> i32 {
  %c0 = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %s = arith.constant 1500000000 : i32
  %n = arith.constant 2000000000 : i32
  %r:2 = scf.while (%i = %c0, %k = %c0) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi slt, %i, %n : i32
    scf.condition(%more) %i, %k : i32, i32
  } do {
  ^bb0(%i: i32, %k: i32):
    %next = arith.addi %i, %s : i32
    %l = arith.addi %k, %one : i32
    scf.yield %next, %l : i32, i32
  }
  return %r#1 : i32
}
