// A loop replaces the two buffers of a ring in turn.
// RUN: bufx-lint %s | FileCheck %s

func.func @f(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %t = memref.alloca() : memref<2xmemref<4xf32>>
  %a = memref.alloc() : memref<4xf32>
  %b = memref.alloc() : memref<4xf32>
  memref.store %a, %t[%c0] : memref<2xmemref<4xf32>>
  memref.store %b, %t[%c1] : memref<2xmemref<4xf32>>
  scf.for %i = %c0 to %n step %c1 {
    %k = arith.remui %i, %c2 : index
    %o = memref.load %t[%k] : memref<2xmemref<4xf32>>
    memref.dealloc %o : memref<4xf32>
    %w = memref.alloc() : memref<4xf32>
    memref.store %w, %t[%k] : memref<2xmemref<4xf32>>
  }
  scf.for %i = %c0 to %c2 step %c1 {
    %o = memref.load %t[%i] : memref<2xmemref<4xf32>>
    memref.dealloc %o : memref<4xf32>
  }
  return
}

// CHECK: {{^}}proved: no lifetime error
