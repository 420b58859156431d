// Retaining a view spares its buffer. MLIR's lowering compares addresses, which
// memref.view shifts, and frees it.
// RUN: bufx-lint %s
// RUN: mlir-opt %s --bufferization-lower-deallocations | %exits(1) bufx-lint - | FileCheck %s

func.func @f() -> memref<4xf32> {
  %c16 = arith.constant 16 : index
  %true = arith.constant true
  %bytes = memref.alloc() : memref<32xi8>
  %v = memref.view %bytes[%c16][] : memref<32xi8> to memref<4xf32>
  %owned = bufferization.dealloc (%bytes : memref<32xi8>) if (%true) retain (%v : memref<4xf32>)
  return %v : memref<4xf32>
}

// CHECK: error: %view {{.*}} [use-after-free]
