// The op frees a buffer if any of its entries says so. MLIR's lowering looks at
// the first entry only, and leaks.
// RUN: bufx-lint %s
// RUN: mlir-opt %s --bufferization-lower-deallocations | %exits(1) bufx-lint - | FileCheck %s

func.func @f() {
  %true = arith.constant true
  %false = arith.constant false
  %a = memref.alloc() : memref<4xf32>
  bufferization.dealloc (%a, %a : memref<4xf32>, memref<4xf32>) if (%false, %true)
  return
}

// CHECK: error: %alloc is never freed [leak]
