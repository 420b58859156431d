// A negative bound is a large one for an unsigned loop.
// RUN: %exits(1) bufx-lint %s | FileCheck %s

func.func @f(%n: i32) {
  %z = arith.constant 0 : i32
  %o = arith.constant 1 : i32
  %neg = arith.cmpi slt, %n, %z : i32
  scf.if %neg {
    scf.for unsigned %i = %z to %n step %o : i32 {
      %a = memref.alloc() : memref<4xf32>
      memref.dealloc %a : memref<4xf32>
      // CHECK: :[[@LINE+2]]:7: error: {{.*}} [double-free]
      // CHECK: witness: call @f with %n = -1
      memref.dealloc %a : memref<4xf32>
    }
  }
  return
}
