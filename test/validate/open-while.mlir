// A loop that data ends may be empty, and may never end.

// RUN: split-file %s %t
// DEFINE: %{check} = bufx-lint --before=%t/old.mlir -
// RUN: mlir-opt %t/old.mlir --convert-scf-to-cf | %{check}
// RUN: sed 's/TEST/sgt/; s/ADDEND/%%x/' %t/promoted.mlir | %{check}
// RUN: sed 's/TEST/sge/; s/ADDEND/%%x/' %t/promoted.mlir | %exits(1) %{check} | FileCheck %s
// RUN: sed 's/TEST/sgt/; s/ADDEND/%%less/' %t/promoted.mlir | %exits(1) %{check} | FileCheck %s
// CHECK: error: {{.*}} [contents]

// DEFINE: %{edit} =
// DEFINE: %{hoist} = sed '%{edit}; /EARLY$/d' %t/hoist.mlir > %t/late.mlir; \
// DEFINE:   sed '%{edit}; /LATE$/d' %t/hoist.mlir
// REDEFINE: %{edit} = s/SIZE/2/; s/CELL/1/
// RUN: %{hoist} | bufx-lint --before=%t/late.mlir -
// REDEFINE: %{edit} = s/SIZE/2/; s/CELL/0/
// RUN: %{hoist} | %exits(1) bufx-lint --before=%t/late.mlir - | FileCheck %s --check-prefix=CLOBBER
// CLOBBER: error: {{.*}} [clobber]
// REDEFINE: %{edit} = s/SIZE/?/; s/CELL/1/
// RUN: %{hoist} | %exits(1) bufx-lint --before=%t/late.mlir - | FileCheck %s --check-prefix=EMPTY
// EMPTY: error: {{.*}} [speculation]

// What follows an endless loop never runs, so there is no witness.
// RUN: sed 's/RESULT/1/' %t/endless.mlir > %t/one.mlir
// RUN: sed 's/RESULT/2/' %t/endless.mlir | %exits(3) bufx-lint --before=%t/one.mlir -

//--- old.mlir
func.func @f(%count: memref<i32>, %sum: memref<i32>) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  scf.while : () -> () {
    %x = memref.load %count[] : memref<i32>
    %more = arith.cmpi sgt, %x, %zero : i32
    scf.condition(%more)
  } do {
    %x = memref.load %count[] : memref<i32>
    %y = memref.load %sum[] : memref<i32>
    %less = arith.subi %x, %one : i32
    %total = arith.addi %y, %x : i32
    memref.store %less, %count[] : memref<i32>
    memref.store %total, %sum[] : memref<i32>
    scf.yield
  }
  return
}

//--- promoted.mlir
func.func @f(%count: memref<i32>, %sum: memref<i32>) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %x0 = memref.load %count[] : memref<i32>
  %y0 = memref.load %sum[] : memref<i32>
  %last:2 = scf.while (%x = %x0, %y = %y0) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi TEST, %x, %zero : i32
    scf.condition(%more) %x, %y : i32, i32
  } do {
  ^bb0(%x: i32, %y: i32):
    %less = arith.subi %x, %one : i32
    %total = arith.addi %y, ADDEND : i32
    scf.yield %less, %total : i32, i32
  }
  memref.store %last#0, %count[] : memref<i32>
  memref.store %last#1, %sum[] : memref<i32>
  return
}

//--- hoist.mlir
func.func private @again() -> i1
func.func @f(%A: memref<SIZExi32>) {
  %v = affine.load %A[CELL] : memref<SIZExi32> // EARLY
  scf.while : () -> () {
    %more = func.call @again() : () -> i1
    scf.condition(%more)
  } do {
    %v = affine.load %A[CELL] : memref<SIZExi32> // LATE
    %w = arith.addi %v, %v : i32
    affine.store %w, %A[0] : memref<SIZExi32>
    scf.yield
  }
  return
}

//--- endless.mlir
func.func @f() -> i32 {
  %true = arith.constant true
  scf.while : () -> () {
    scf.condition(%true)
  } do {
    scf.yield
  }
  %result = arith.constant RESULT : i32
  return %result : i32
}
