// The inner loop first reaches iteration 70 late in the outer one.
// RUN: %exits(1) bufx-lint %s | FileCheck %s

func.func @f(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c70 = arith.constant 70 : index
  %a = memref.alloc() : memref<4xf32>
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %i step %c1 {
      %b = arith.cmpi eq, %j, %c70 : index
      scf.if %b {
        memref.dealloc %a : memref<4xf32>
      }
    }
  }
  // CHECK: :[[@LINE+2]]:3: error: {{.*}} [double-free]
  // CHECK: witness: call @f with %n = 72
  memref.dealloc %a : memref<4xf32>
  return
}
