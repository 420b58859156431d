// A subscript from outside the loop names one cell in all iterations.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: %a may never be freed

func.func @f(%n: index, %which: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k = arith.select %which, %c0, %c1 : index
  %flags = memref.alloca() : memref<2xi1>
  affine.parallel (%i) = (0) to (symbol(%n)) {
    %a = memref.alloc() : memref<4xi32>
    %first = arith.cmpi eq, %i, %c0 : index
    memref.store %first, %flags[%k] : memref<2xi1>
    %seen = memref.load %flags[%k] : memref<2xi1>
    %agree = arith.cmpi eq, %seen, %first : i1
    scf.if %agree {
      memref.dealloc %a : memref<4xi32>
    }
  }
  return
}
