// An argument may be a global.
// RUN: bufx-lint %s
// RUN: %exits(3) bufx-lint --args-may-alias %s | FileCheck %s
// CHECK: unproved: {{.*}}[leak]

memref.global @g : memref<1xi1> = dense<true>
func.func @f(%arg0: memref<1xi1>) {
  %c0 = arith.constant 0 : index
  %true = arith.constant true
  %false = arith.constant false
  %alloc = memref.alloc() : memref<4xi32>
  %0 = memref.get_global @g : memref<1xi1>
  memref.store %true, %0[%c0] : memref<1xi1>
  memref.store %false, %arg0[%c0] : memref<1xi1>
  %1 = memref.load %0[%c0] : memref<1xi1>
  scf.if %1 {
    memref.dealloc %alloc : memref<4xi32>
  }
  return
}
