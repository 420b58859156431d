// The assertion reads a loop's result, and stops every run that would leak.
// RUN: bufx-lint %s | FileCheck %s

func.func @f(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %a = arith.subi %n, %c1 : index
  %p = scf.for %i = %c0 to %c3 step %c1 iter_args(%s = %a) -> index {
    %t = arith.addi %s, %s : index
    scf.yield %t : index
  }
  %ok = arith.cmpi sge, %p, %c0 : index
  cf.assert %ok, "8(n-1) must not be negative"
  %m = memref.alloc() : memref<4xf32>
  %pos = arith.cmpi sgt, %n, %c0 : index
  scf.if %pos {
    memref.dealloc %m : memref<4xf32>
  }
  return
}

// CHECK: {{^}}proved:
