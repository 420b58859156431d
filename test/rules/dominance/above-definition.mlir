// A copy stands above the symbol of its region.

// RUN: split-file %s %t
// RUN: %exits(1) bufx-lint --before=%t/old.mlir %t/new.mlir | FileCheck %s
// CHECK: new.mlir:2:10: error: memref.subview uses %base where that is not defined [dominance]
// CHECK: new.mlir:4:11: note: %base is defined here

// Only the new program is read without the verifier.
// RUN: %exits(2) bufx-lint --before=%t/new.mlir %t/old.mlir | FileCheck %s --check-prefix=OLD
// OLD: new.mlir:2:10: error: {{.*}} [invalid-input]

//--- old.mlir
func.func @f(%A: memref<16xi32>, %B: memref<4xi32>, %k: index) {
  %base = affine.apply affine_map<()[s0] -> (s0 * 4)>()[%k]
  %row = memref.subview %A[%base] [4] [1] : memref<16xi32> to memref<4xi32, strided<[1], offset: ?>>
  memref.copy %row, %B : memref<4xi32, strided<[1], offset: ?>> to memref<4xi32>
  return
}

//--- new.mlir
func.func @f(%A: memref<16xi32>, %B: memref<4xi32>, %k: index) {
  %row = memref.subview %A[%base] [4] [1] : memref<16xi32> to memref<4xi32, strided<[1], offset: ?>>
  memref.copy %row, %B : memref<4xi32, strided<[1], offset: ?>> to memref<4xi32>
  %base = affine.apply affine_map<()[s0] -> (s0 * 4)>()[%k]
  return
}
