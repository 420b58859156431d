// Which of two swapped buffers is left follows from the trip count.
// RUN: bufx-lint %s | FileCheck %s
// CHECK: {{^}}proved:

func.func @f(%n: index, %out: memref<4xf32>) -> memref<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.alloc() : memref<4xf32>
  %b = memref.alloc() : memref<4xf32>
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%p = %a, %q = %b) -> (memref<4xf32>, memref<4xf32>) {
    memref.copy %p, %q : memref<4xf32> to memref<4xf32>
    scf.yield %q, %p : memref<4xf32>, memref<4xf32>
  }
  %m = arith.andi %n, %c1 : index
  %odd = arith.cmpi eq, %m, %c1 : index
  %pos = arith.cmpi sgt, %n, %c0 : index
  %sw = arith.andi %odd, %pos : i1
  %dead = arith.select %sw, %a, %b : memref<4xf32>
  memref.dealloc %dead : memref<4xf32>
  return %r#0 : memref<4xf32>
}
