// One recurrence, in a fresh buffer for each step, in two that swap, and in a ring.

// RUN: split-file %s %t
// DEFINE: %{check} = bufx-lint --before=%t/fresh.mlir -
// RUN: sed 's/RESULT/0/' %t/swap.mlir | %{check}
// RUN: sed 's/RESULT/1/' %t/swap.mlir | %exits(1) %{check} | FileCheck %s
// RUN: sed 's/SLOTS/3/' %t/ring.mlir | %{check}
// RUN: sed 's/SLOTS/1/' %t/ring.mlir | %exits(1) %{check} | FileCheck %s
// CHECK: error: {{.*}} [contents]

// RUN: sed 's/SLOTS/4/' %t/ring.mlir | %exits(1) %{check} | FileCheck %s --check-prefix=LONG
// LONG: error: {{.*}} [bounds]
// LONG: %n = 3

// RUN: sed 's/RESULT/0/' %t/swap.mlir > %t/swapped.mlir
// RUN: bufx-lint --before=%t/swapped.mlir %t/fresh.mlir

//--- fresh.mlir
func.func @f(%A: memref<4xi32>, %n: index) {
  %first = bufferization.clone %A : memref<4xi32> to memref<4xi32>
  %last = affine.for %t = 0 to %n iter_args(%x = %first) -> memref<4xi32> {
    %y = memref.alloc() : memref<4xi32>
    affine.for %i = 0 to 4 {
      %v = affine.load %x[3 - %i] : memref<4xi32>
      %w = arith.muli %v, %v : i32
      affine.store %w, %y[%i] : memref<4xi32>
    }
    memref.dealloc %x : memref<4xi32>
    affine.yield %y : memref<4xi32>
  }
  memref.copy %last, %A : memref<4xi32> to memref<4xi32>
  memref.dealloc %last : memref<4xi32>
  return
}

//--- swap.mlir
func.func @f(%A: memref<4xi32>, %n: index) {
  %ping = memref.alloca() : memref<4xi32>
  %pong = memref.alloca() : memref<4xi32>
  memref.copy %A, %ping : memref<4xi32> to memref<4xi32>
  %last:2 = affine.for %t = 0 to %n iter_args(%x = %ping, %y = %pong) -> (memref<4xi32>, memref<4xi32>) {
    affine.for %i = 0 to 4 {
      %v = affine.load %x[3 - %i] : memref<4xi32>
      %w = arith.muli %v, %v : i32
      affine.store %w, %y[%i] : memref<4xi32>
    }
    affine.yield %y, %x : memref<4xi32>, memref<4xi32>
  }
  memref.copy %last#RESULT, %A : memref<4xi32> to memref<4xi32>
  return
}

//--- ring.mlir
func.func @f(%A: memref<4xi32>, %n: index) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %slots = arith.constant SLOTS : i32
  %ring = memref.alloca() : memref<3x4xi32>
  affine.for %i = 0 to 4 {
    %v = affine.load %A[%i] : memref<4xi32>
    affine.store %v, %ring[0, %i] : memref<3x4xi32>
  }
  %last = affine.for %t = 0 to %n iter_args(%slot = %zero) -> i32 {
    %after = arith.addi %slot, %one : i32
    %fits = arith.cmpi slt, %after, %slots : i32
    %next = arith.select %fits, %after, %zero : i32
    %x = arith.index_cast %slot : i32 to index
    %y = arith.index_cast %next : i32 to index
    affine.for %i = 0 to 4 {
      %j = affine.apply affine_map<(i) -> (3 - i)>(%i)
      %v = memref.load %ring[%x, %j] : memref<3x4xi32>
      %w = arith.muli %v, %v : i32
      memref.store %w, %ring[%y, %i] : memref<3x4xi32>
    }
    affine.yield %next : i32
  }
  %row = arith.index_cast %last : i32 to index
  affine.for %i = 0 to 4 {
    %v = memref.load %ring[%row, %i] : memref<3x4xi32>
    affine.store %v, %A[%i] : memref<4xi32>
  }
  return
}
