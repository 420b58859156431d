// An edit hits its operand however the op spells that value.
// RUN: %fixed | FileCheck %s

// The operand has a result number that it does not need.
// CHECK-LABEL: @first
// CHECK: scf.yield %a, %yes, %no :
func.func @first(%c: i1, %in: memref<4xf32>) -> i1 {
  %yes = arith.constant true
  %no = arith.constant false
  %r:3 = scf.if %c -> (memref<4xf32>, i1, i1) {
    %a = memref.alloc() : memref<4xf32>
    scf.yield %a, %no#0, %no : memref<4xf32>, i1, i1
  } else {
    scf.yield %in, %no, %no : memref<4xf32>, i1, i1
  }
  memref.copy %r#0, %in : memref<4xf32> to memref<4xf32>
  bufferization.dealloc (%r#0 : memref<4xf32>) if (%r#1)
  return %r#2 : i1
}

// -----

// An earlier use of the value has one.
// CHECK-LABEL: @second
// CHECK: scf.yield %a, %no#00, %yes :
func.func @second(%c: i1, %in: memref<4xf32>) -> i1 {
  %yes = arith.constant true
  %no = arith.constant false
  %r:3 = scf.if %c -> (memref<4xf32>, i1, i1) {
    %a = memref.alloc() : memref<4xf32>
    scf.yield %a, %no#00, %no : memref<4xf32>, i1, i1
  } else {
    scf.yield %in, %no, %no : memref<4xf32>, i1, i1
  }
  memref.copy %r#0, %in : memref<4xf32> to memref<4xf32>
  bufferization.dealloc (%r#0 : memref<4xf32>) if (%r#2)
  return %r#1 : i1
}
