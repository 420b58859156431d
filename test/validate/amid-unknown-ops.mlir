// A move is proved where it happens, whatever stands around it.

// RUN: split-file %s %t
// RUN: %exits(0) bufx-lint --before=%t/old.mlir %t/new.mlir > %t/out
// RUN: FileCheck %s --input-file=%t/out --implicit-check-not=error: \
// RUN:   --implicit-check-not=unproved:

// CHECK: proved: behaves as before

//--- old.mlir
func.func @f(%A: memref<16xi32>, %n: index) {
  %n2 = scf.while (%k = %n) : (index) -> index {
    %c = "my.test"(%k) : (index) -> i1
    scf.condition(%c) %k : index
  } do {
  ^bb0(%k: index):
    affine.for %i = 0 to 8 {
      %v = affine.load %A[9] : memref<16xi32>
      %w = affine.load %A[%i] : memref<16xi32>
      %s = arith.addi %v, %w : i32
      affine.store %s, %A[%i] : memref<16xi32>
    }
    %l = "my.step"(%k) : (index) -> index
    scf.yield %l : index
  }
  return
}

func.func @loop_of_blocks(%A: memref<16xi32>, %c: i1) {
  cf.br ^again
^again:
  affine.for %i = 0 to 8 {
    %v = affine.load %A[9] : memref<16xi32>
    %w = affine.load %A[%i] : memref<16xi32>
    %s = arith.addi %v, %w : i32
    affine.store %s, %A[%i] : memref<16xi32>
  }
  cf.cond_br %c, ^again, ^done
^done:
  return
}

//--- new.mlir
func.func @f(%A: memref<16xi32>, %n: index) {
  %n2 = scf.while (%k = %n) : (index) -> index {
    %c = "my.test"(%k) : (index) -> i1
    scf.condition(%c) %k : index
  } do {
  ^bb0(%k: index):
    %v = affine.load %A[9] : memref<16xi32>
    affine.for %i = 0 to 8 {
      %w = affine.load %A[%i] : memref<16xi32>
      %s = arith.addi %v, %w : i32
      affine.store %s, %A[%i] : memref<16xi32>
    }
    %l = "my.step"(%k) : (index) -> index
    scf.yield %l : index
  }
  return
}

func.func @loop_of_blocks(%A: memref<16xi32>, %c: i1) {
  cf.br ^again
^again:
  %v = affine.load %A[9] : memref<16xi32>
  affine.for %i = 0 to 8 {
    %w = affine.load %A[%i] : memref<16xi32>
    %s = arith.addi %v, %w : i32
    affine.store %s, %A[%i] : memref<16xi32>
  }
  cf.cond_br %c, ^again, ^done
^done:
  return
}
