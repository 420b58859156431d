// A store to one argument may change what another holds.
// RUN: bufx-lint %s
// RUN: %exits(3) bufx-lint --args-may-alias %s | FileCheck %s
// CHECK: unproved: {{.*}}[leak]

func.func @f(%arg0: memref<1xi1>, %arg1: memref<1xi1>) {
  %c0 = arith.constant 0 : index
  %true = arith.constant true
  %false = arith.constant false
  %alloc = memref.alloc() : memref<4xi32>
  memref.store %true, %arg0[%c0] : memref<1xi1>
  memref.store %false, %arg1[%c0] : memref<1xi1>
  %0 = memref.load %arg0[%c0] : memref<1xi1>
  scf.if %0 {
    memref.dealloc %alloc : memref<4xi32>
  }
  return
}
