// Each op leaves a loop or a guard that does not always run it.

// RUN: split-file %s %t
// RUN: %exits(1) bufx-lint --before=%t/old.mlir %t/new.mlir > %t/out
// RUN: FileCheck %s --input-file=%t/out --implicit-check-not=error: \
// RUN:   --implicit-check-not=unproved:

// CHECK: error: affine.store{{.*}}[speculation]
// CHECK: note: this decides whether it runs
// CHECK: witness: {{.*}}%n = -20
// CHECK: error: affine.load{{.*}}[speculation]
// CHECK: note: as a result, %A[0] is touched out of bounds
// CHECK: witness: call @load with %n = 0, size0 of %A = 0
// CHECK: error: arith.remsi{{.*}}[speculation]
// CHECK: note: as a result, arith.remsi faults
// CHECK: error: affine.store{{.*}}[speculation]

//--- old.mlir
func.func @store(%A: memref<16xi32>, %x: i32, %n: index) {
  affine.for %i = 0 to affine_map<()[s0] -> ((s0 + 20) mod 977)>()[%n] {
    affine.store %x, %A[0] : memref<16xi32>
    affine.store %x, %A[1] : memref<16xi32>
  }
  return
}

func.func @load(%A: memref<?xi32>, %n: index) {
  affine.for %i = 0 to %n {
    %v = affine.load %A[0] : memref<?xi32>
    %w = affine.load %A[%i + 1] : memref<?xi32>
    %s = arith.addi %v, %w : i32
    affine.store %s, %A[%i + 1] : memref<?xi32>
  }
  return
}

func.func @division(%A: memref<16xi32>, %x: i32, %n: index) {
  %y = affine.load %A[15] : memref<16xi32>
  affine.for %i = 0 to %n {
    %v = arith.remsi %x, %y : i32
    %w = affine.load %A[0] : memref<16xi32>
    %s = arith.addi %v, %w : i32
    affine.store %s, %A[0] : memref<16xi32>
  }
  return
}

func.func @guard(%A: memref<16xi32>, %x: i32, %n: index) {
  affine.if affine_set<()[s0] : (s0 - 1 >= 0)>()[%n] {
    affine.store %x, %A[0] : memref<16xi32>
    affine.store %x, %A[1] : memref<16xi32>
  }
  return
}

//--- new.mlir
func.func @store(%A: memref<16xi32>, %x: i32, %n: index) {
  affine.store %x, %A[0] : memref<16xi32>
  affine.for %i = 0 to affine_map<()[s0] -> ((s0 + 20) mod 977)>()[%n] {
    affine.store %x, %A[1] : memref<16xi32>
  }
  return
}

func.func @load(%A: memref<?xi32>, %n: index) {
  %v = affine.load %A[0] : memref<?xi32>
  affine.for %i = 0 to %n {
    %w = affine.load %A[%i + 1] : memref<?xi32>
    %s = arith.addi %v, %w : i32
    affine.store %s, %A[%i + 1] : memref<?xi32>
  }
  return
}

func.func @division(%A: memref<16xi32>, %x: i32, %n: index) {
  %y = affine.load %A[15] : memref<16xi32>
  %v = arith.remsi %x, %y : i32
  affine.for %i = 0 to %n {
    %w = affine.load %A[0] : memref<16xi32>
    %s = arith.addi %v, %w : i32
    affine.store %s, %A[0] : memref<16xi32>
  }
  return
}

func.func @guard(%A: memref<16xi32>, %x: i32, %n: index) {
  affine.store %x, %A[0] : memref<16xi32>
  affine.if affine_set<()[s0] : (s0 - 1 >= 0)>()[%n] {
    affine.store %x, %A[1] : memref<16xi32>
  }
  return
}
