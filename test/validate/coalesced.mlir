// A loop over a product is two loops, unless both factors may be negative.

// RUN: split-file %s %t
// DEFINE: %{check} = bufx-lint --before=%t/old.mlir -
// RUN: sed 's/ROWS/%%rows/; s/WIDTH/%%m/' %t/new.mlir | %{check}
// RUN: sed 's/ROWS/%%rows/; s/WIDTH/%%n/' %t/new.mlir | %exits(1) %{check}
// RUN: sed 's/ROWS/%%n/; s/WIDTH/%%m/' %t/new.mlir | %exits(1) %{check} | FileCheck %s
// CHECK: witness: call @f with %n = -1, %m = -1

//--- old.mlir
func.func @f(%A: memref<?x?xindex>, %n: index, %m: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %m {
      affine.store %j, %A[%i, %j] : memref<?x?xindex>
    }
  }
  return
}

//--- new.mlir
func.func @f(%A: memref<?x?xindex>, %n: index, %m: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = arith.maxsi %n, %c0 : index
  %cells = arith.muli ROWS, %m : index
  scf.for %k = %c0 to %cells step %c1 {
    %i = arith.divsi %k, WIDTH : index
    %j = arith.remsi %k, WIDTH : index
    memref.store %j, %A[%i, %j] : memref<?x?xindex>
  }
  return
}
