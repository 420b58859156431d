// A row's sum moves into a register, in a loop whose bounds are loaded.
// The faulty twin skips the first entry of each row.

// RUN: split-file %s %t
// RUN: sed 's/SKIP/0/' %t/new.mlir > %t/clean.mlir
// RUN: sed 's/SKIP/1/' %t/new.mlir > %t/faulty.mlir
// RUN: bufx-lint --before=%t/old.mlir %t/clean.mlir
// RUN: %exits(1) bufx-lint --before=%t/old.mlir %t/faulty.mlir

//--- old.mlir
func.func @f(%R: memref<9xindex>, %V: memref<?xf32>, %Y: memref<8xf32>) {
  %c1 = arith.constant 1 : index
  affine.for %i = 0 to 8 {
    %begin = affine.load %R[%i] : memref<9xindex>
    %end = affine.load %R[%i + 1] : memref<9xindex>
    scf.for %k = %begin to %end step %c1 {
      %v = memref.load %V[%k] : memref<?xf32>
      %y = memref.load %Y[%i] : memref<8xf32>
      %next = arith.addf %y, %v : f32
      memref.store %next, %Y[%i] : memref<8xf32>
    }
  }
  return
}

//--- new.mlir
func.func @f(%R: memref<9xindex>, %V: memref<?xf32>, %Y: memref<8xf32>) {
  %c1 = arith.constant 1 : index
  %skip = arith.constant SKIP : index
  affine.for %i = 0 to 8 {
    %begin = affine.load %R[%i] : memref<9xindex>
    %end = affine.load %R[%i + 1] : memref<9xindex>
    %first = arith.addi %begin, %skip : index
    %start = affine.load %Y[%i] : memref<8xf32>
    %sum = scf.for %k = %first to %end step %c1 iter_args(%y = %start) -> f32 {
      %v = memref.load %V[%k] : memref<?xf32>
      %next = arith.addf %y, %v : f32
      scf.yield %next : f32
    }
    affine.store %sum, %Y[%i] : memref<8xf32>
  }
  return
}
