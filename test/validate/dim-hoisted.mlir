// The size of a dimension that may not exist cannot leave its guard. That of one that does can.

// RUN: split-file %s %t
// RUN: %exits(3) bufx-lint --before=%t/old.mlir %t/new.mlir | FileCheck %s
// RUN: sed -i 's/%%a, %%k/%%a, %%c0/' %t/old.mlir %t/new.mlir
// RUN: bufx-lint --before=%t/old.mlir %t/new.mlir
// CHECK: unproved: memref.dim

//--- old.mlir
func.func @f(%a: memref<?x?xi32>, %k: index, %c: i1, %out: memref<index>) {
  %c0 = arith.constant 0 : index
  scf.if %c {
    %size = memref.dim %a, %k : memref<?x?xi32>
    memref.store %size, %out[] : memref<index>
  }
  return
}

//--- new.mlir
func.func @f(%a: memref<?x?xi32>, %k: index, %c: i1, %out: memref<index>) {
  %c0 = arith.constant 0 : index
  %size = memref.dim %a, %k : memref<?x?xi32>
  scf.if %c {
    memref.store %size, %out[] : memref<index>
  }
  return
}
