// What is now made once differed between iterations.

// RUN: split-file %s %t
// RUN: %exits(1) bufx-lint --before=%t/old.mlir %t/new.mlir > %t/out
// RUN: FileCheck %s --input-file=%t/out --implicit-check-not=error: \
// RUN:   --implicit-check-not=unproved:

// CHECK: error: memref.load{{.*}}[invariance]
// CHECK: witness: {{.*}}%n = 2
// CHECK: error: memref.alloc{{.*}}[invariance]

//--- old.mlir
func.func @lane(%A: memref<16xi32>, %B: memref<16xi32>, %from: index, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k = arith.constant 6 : index
  %end = scf.for %i = %c0 to %n step %c1 iter_args(%at = %from) -> index {
    %lane = affine.apply affine_map<(d0) -> (d0 mod 4)>(%at)
    %v = memref.load %A[%lane] : memref<16xi32>
    memref.store %v, %B[%i] : memref<16xi32>
    %next = arith.addi %at, %k : index
    scf.yield %next : index
  }
  return
}

func.func @carried_buffer(%A: memref<16xi32>, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%old = %A) -> memref<16xi32> {
    %new = memref.alloc() : memref<16xi32>
    %x = memref.load %old[%c1] : memref<16xi32>
    memref.store %x, %new[%c0] : memref<16xi32>
    %y = memref.load %old[%c0] : memref<16xi32>
    memref.store %y, %new[%c1] : memref<16xi32>
    scf.yield %new : memref<16xi32>
  }
  %r = memref.load %last[%c1] : memref<16xi32>
  return %r : i32
}

//--- new.mlir
func.func @lane(%A: memref<16xi32>, %B: memref<16xi32>, %from: index, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k = arith.constant 6 : index
  %lane = affine.apply affine_map<(d0) -> (d0 mod 4)>(%from)
  %end = scf.for %i = %c0 to %n step %c1 iter_args(%at = %from) -> index {
    %v = memref.load %A[%lane] : memref<16xi32>
    memref.store %v, %B[%i] : memref<16xi32>
    %next = arith.addi %at, %k : index
    scf.yield %next : index
  }
  return
}

func.func @carried_buffer(%A: memref<16xi32>, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %new = memref.alloc() : memref<16xi32>
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%old = %A) -> memref<16xi32> {
    %x = memref.load %old[%c1] : memref<16xi32>
    memref.store %x, %new[%c0] : memref<16xi32>
    %y = memref.load %old[%c0] : memref<16xi32>
    memref.store %y, %new[%c1] : memref<16xi32>
    scf.yield %new : memref<16xi32>
  }
  %r = memref.load %last[%c1] : memref<16xi32>
  return %r : i32
}
