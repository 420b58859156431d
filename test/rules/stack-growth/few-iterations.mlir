// No counter bounds the loop, but it ends after five iterations.
// RUN: bufx-lint --error=stack-growth %s | FileCheck %s
// CHECK: {{^}}proved:

func.func @f() {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %n = arith.constant 16 : index
  %r = scf.while (%s = %n) : (index) -> index {
    %more = arith.cmpi sgt, %s, %c0 : index
    scf.condition(%more) %s : index
  } do {
  ^bb0(%s: index):
    %a = memref.alloca() : memref<4xf32>
    %h = arith.divsi %s, %c2 : index
    scf.yield %h : index
  }
  return
}
