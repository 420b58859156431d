// Even iterations allocate and odd ones free, in a loop of even length.
// RUN: bufx-lint %s | FileCheck %s

func.func @f(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %s = memref.alloca() : memref<4xf32>
  %m = arith.muli %n, %c2 : index
  %r = scf.for %i = %c0 to %m step %c1 iter_args(%p = %s) -> memref<4xf32> {
    %k = arith.remui %i, %c2 : index
    %e = arith.cmpi eq, %k, %c0 : index
    %q = scf.if %e -> memref<4xf32> {
      %a = memref.alloc() : memref<4xf32>
      scf.yield %a : memref<4xf32>
    } else {
      memref.dealloc %p : memref<4xf32>
      scf.yield %s : memref<4xf32>
    }
    scf.yield %q : memref<4xf32>
  }
  return
}

// CHECK: {{^}}proved: no lifetime error
