// Either iteration may write the flag last.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: %a may never be freed

func.func @f() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %flag = memref.alloca() : memref<i1>
  scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
    %last = arith.cmpi eq, %i, %c1 : index
    memref.store %last, %flag[] : memref<i1>
    scf.reduce
  }
  %a = memref.alloc() : memref<4xf32>
  %v = memref.load %flag[] : memref<i1>
  scf.if %v {
    memref.dealloc %a : memref<4xf32>
  }
  return
}
