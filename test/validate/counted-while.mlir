// A `while` loop that counts is the `for` loop with the same iterations.

// RUN: split-file %s %t
// DEFINE: %{check} = bufx-lint --before=%t/old.mlir -
// RUN: mlir-opt %t/old.mlir --scf-for-to-while | %{check}
// RUN: sed 's/TEST/sge/; s/STEP/1/' %t/down.mlir | %{check}
// RUN: sed 's/TEST/sge/; s/STEP/1/' %t/down.mlir | mlir-opt --convert-scf-to-cf | %{check}

// RUN: sed 's/TEST/sgt/; s/STEP/1/' %t/down.mlir | %exits(1) %{check} | FileCheck %s
// RUN: sed 's/TEST/sge/; s/STEP/2/' %t/down.mlir | %exits(1) %{check} | FileCheck %s
// CHECK: error: {{.*}} [contents]

// These may never end.
// RUN: sed 's/TEST/sge/; s/STEP/0/' %t/down.mlir | %exits(3) %{check}
// RUN: sed 's/TEST/sge/; s/STEP/-1/' %t/down.mlir | not %{check}

// A narrow counter counts only if its last step cannot wrap.
// RUN: sed 's/STEP/1/' %t/closed.mlir > %t/one.mlir
// RUN: sed 's/STEP/1/' %t/narrow.mlir | bufx-lint --before=%t/one.mlir -
// RUN: sed 's/STEP/100/' %t/closed.mlir > %t/hundred.mlir
// RUN: sed 's/STEP/100/' %t/narrow.mlir | not bufx-lint --before=%t/hundred.mlir -

//--- old.mlir
func.func @f(%A: memref<?xindex>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    memref.store %i, %A[%i] : memref<?xindex>
  }
  return
}

//--- down.mlir
func.func @f(%A: memref<?xindex>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %step = arith.constant STEP : index
  %last = arith.subi %n, %c1 : index
  scf.while (%i = %last) : (index) -> index {
    %more = arith.cmpi TEST, %i, %c0 : index
    scf.condition(%more) %i : index
  } do {
  ^bb0(%i: index):
    memref.store %i, %A[%i] : memref<?xindex>
    %next = arith.subi %i, %step : index
    scf.yield %next : index
  }
  return
}

//--- closed.mlir
func.func @trips(%n: i8) -> index {
  %wide = arith.index_cast %n : i8 to index
  %trips = affine.max affine_map<(n) -> (0, n ceildiv STEP)>(%wide)
  return %trips : index
}

//--- narrow.mlir
func.func @trips(%n: i8) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i8
  %step = arith.constant STEP : i8
  %last:2 = scf.while (%i = %zero, %k = %c0) : (i8, index) -> (i8, index) {
    %more = arith.cmpi slt, %i, %n : i8
    scf.condition(%more) %i, %k : i8, index
  } do {
  ^bb0(%i: i8, %k: index):
    %j = arith.addi %i, %step : i8
    %l = arith.addi %k, %c1 : index
    scf.yield %j, %l : i8, index
  }
  return %last#1 : index
}
