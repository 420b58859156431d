// The first iteration copies a cell from another buffer than the later ones.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f(%n: index, %A: memref<1xindex>, %B: memref<1xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c10 = arith.constant 10 : index
  %m = memref.alloc() : memref<4xf32>
  %old = memref.load %B[%c0] : memref<1xindex>
  %r, %k = scf.for %i = %c0 to %n step %c1 iter_args(%h = %A, %j = %c0) -> (memref<1xindex>, index) {
    %v = memref.load %h[%c0] : memref<1xindex>
    memref.store %v, %B[%c0] : memref<1xindex>
    %j1 = arith.addi %j, %c1 : index
    scf.yield %B, %j1 : memref<1xindex>, index
  }
  %new = memref.load %r[%c0] : memref<1xindex>
  %ran = arith.cmpi sgt, %k, %c10 : index
  %changed = arith.cmpi ne, %new, %old : index
  %bad = arith.andi %ran, %changed : i1
  scf.if %bad {
    memref.dealloc %m : memref<4xf32>
  }
  memref.dealloc %m : memref<4xf32>
  return
}

// CHECK: error: {{.*}} [double-free]
// CHECK: witness: call @f with %n = 11, cell 0 of %A = 1
// CHECK: {{^}}faulty:
