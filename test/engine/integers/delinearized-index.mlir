// The last column and those before it make up a row.
// RUN: bufx-lint %s | FileCheck %s --check-prefix=CLEAN
// RUN: sed 's/%%c3 = arith.constant 3/%%c3 = arith.constant 2/' %s | %exits(1) bufx-lint - | FileCheck %s
// CLEAN: {{^}}proved:
// CHECK: error: {{.*}}[double-free]

func.func @f(%index: index) {
  %c3 = arith.constant 3 : index
  %a = memref.alloc() : memref<4xf32>
  %row, %column = affine.delinearize_index %index into (4) : index, index
  %isLast = arith.cmpi eq, %column, %c3 : index
  scf.if %isLast {
    memref.dealloc %a : memref<4xf32>
  }
  %three = arith.constant 3 : index
  %last = affine.linearize_index [%row, %three] by (4) : index
  %isEarlier = arith.cmpi slt, %index, %last : index
  scf.if %isEarlier {
    memref.dealloc %a : memref<4xf32>
  }
  return
}
