// A witness gives the sizes and the cells of the arguments that the fault needs.
// RUN: %exits(1) bufx-lint %s | FileCheck %s

func.func @f(%keys: memref<?xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %n = memref.dim %keys, %c0 : memref<?xindex>
  scf.for %i = %c0 to %n step %c1 {
    %key = memref.load %keys[%i] : memref<?xindex>
    %found = arith.cmpi eq, %key, %c7 : index
    scf.if %found {
      %a = memref.alloc() : memref<4xf32>
    }
  }
  return
}

// CHECK: error: {{.*}} [leak]
// CHECK: witness: call @f with size0 of %keys = 1, cell 0 of %keys = 7
