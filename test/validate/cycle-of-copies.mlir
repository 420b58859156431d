// Each prefix is reversed in turn, so a cell's path through the copies has no closed form.
// The faulty twin stops after forty prefixes.

// RUN: split-file %s %t
// RUN: sed 's/END/n/' %t/new.mlir > %t/clean.mlir
// RUN: sed 's/END/40/' %t/new.mlir > %t/faulty.mlir
// RUN: bufx-lint --before=%t/old.mlir %t/clean.mlir
// RUN: %exits(1) bufx-lint --before=%t/old.mlir %t/faulty.mlir | FileCheck %s

// CHECK: %n = 41

//--- old.mlir
func.func @f(%A: memref<?xi32>, %n: index) {
  affine.for %i = 1 to %n {
    %T = memref.alloc(%i) : memref<?xi32>
    affine.for %j = 0 to affine_map<(i) -> (i)>(%i) {
      %v = affine.load %A[%j] : memref<?xi32>
      affine.store %v, %T[%j] : memref<?xi32>
    }
    affine.for %j = 0 to affine_map<(i) -> (i)>(%i) {
      %v = affine.load %T[%i - 1 - %j] : memref<?xi32>
      affine.store %v, %A[%j] : memref<?xi32>
    }
    memref.dealloc %T : memref<?xi32>
  }
  return
}

//--- new.mlir
func.func @f(%A: memref<?xi32>, %n: index) {
  %size = affine.max affine_map<()[n] -> (n, 0)>()[%n]
  %T = memref.alloc(%size) : memref<?xi32>
  affine.for %i = 1 to min affine_map<()[n] -> (n, END)>()[%n] {
    affine.for %j = 0 to affine_map<(i) -> (i)>(%i) {
      %v = affine.load %A[%j] : memref<?xi32>
      affine.store %v, %T[%j] : memref<?xi32>
    }
    affine.for %j = 0 to affine_map<(i) -> (i)>(%i) {
      %v = affine.load %T[%i - 1 - %j] : memref<?xi32>
      affine.store %v, %A[%j] : memref<?xi32>
    }
  }
  memref.dealloc %T : memref<?xi32>
  return
}
