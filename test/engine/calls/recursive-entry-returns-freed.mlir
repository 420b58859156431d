// The results of an entry function are checked even if it is recursive.
// RUN: %exits(1) bufx-lint %s | FileCheck %s

func.func @f(%n: index) -> memref<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %more = arith.cmpi sgt, %n, %c0 : index
  scf.if %more {
    %m = arith.subi %n, %c1 : index
    %r = func.call @f(%m) : (index) -> memref<4xf32>
  }
  %a = memref.alloc() : memref<4xf32>
  memref.dealloc %a : memref<4xf32>
  return %a : memref<4xf32>
}

// CHECK: error: {{.*}} [use-after-free]
