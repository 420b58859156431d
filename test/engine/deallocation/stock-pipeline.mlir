// The program leaks before deallocation, and is proved at each stage of it.
// RUN: %exits(1) bufx-lint %s | FileCheck %s --check-prefix=BEFORE
// RUN: mlir-opt %s --ownership-based-buffer-deallocation=private-function-dynamic-ownership -o %t
// RUN: bufx-lint %t | FileCheck %s
// RUN: mlir-opt %t --canonicalize --buffer-deallocation-simplification | bufx-lint - | FileCheck %s
// RUN: mlir-opt %t --bufferization-lower-deallocations | bufx-lint - | FileCheck %s
// RUN: mlir-opt %t --bufferization-lower-deallocations --convert-scf-to-cf | bufx-lint - | FileCheck %s
// RUN: mlir-opt %s --buffer-deallocation-pipeline | bufx-lint - | FileCheck %s

func.func private @pick(%c: i1, %a: memref<4xf32>) -> memref<4xf32> {
  %b = memref.alloc() : memref<4xf32>
  %r = arith.select %c, %a, %b : memref<4xf32>
  return %r : memref<4xf32>
}

func.func @f(%c: i1, %n: index, %out: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.alloc() : memref<4xf32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%old = %a) -> memref<4xf32> {
    %new = func.call @pick(%c, %old) : (i1, memref<4xf32>) -> memref<4xf32>
    scf.yield %new : memref<4xf32>
  }
  memref.copy %r, %out : memref<4xf32> to memref<4xf32>
  return
}

// BEFORE: error: {{.*}} [leak]
// CHECK: {{^}}proved: no lifetime error on any input (
