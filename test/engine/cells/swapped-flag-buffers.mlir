// A store reaches whichever of two swapping buffers is current.
// RUN: %exits(1) bufx-lint %s | FileCheck %s

func.func @f(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c101 = arith.constant 101 : index
  %true = arith.constant true
  %false = arith.constant false
  %t = memref.alloca() : memref<i1>
  %u = memref.alloca() : memref<i1>
  memref.store %true, %t[] : memref<i1>
  memref.store %true, %u[] : memref<i1>
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%x = %u, %y = %t) -> (memref<i1>, memref<i1>) {
    %l = arith.cmpi eq, %i, %c101 : index
    scf.if %l {
      memref.store %false, %x[] : memref<i1>
    }
    scf.yield %y, %x : memref<i1>, memref<i1>
  }
  %v = memref.load %t[] : memref<i1>
  // CHECK: :[[@LINE+2]]:8: error: {{.*}} [leak]
  // CHECK: witness: call @f with %n = 102
  %a = memref.alloc() : memref<4xf32>
  scf.if %v {
    memref.dealloc %a : memref<4xf32>
  }
  return
}
