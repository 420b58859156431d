// A buffer that is read after its loop is carried as two values.
// RUN: %exits(1) bufx-lint %s | FileCheck %s
// CHECK: error: {{.*}}[double-free]

func.func @f(%stop: memref<4xi1>) -> memref<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %p0 = memref.alloc() : memref<4xf32>
  %q0 = memref.alloc() : memref<4xf32>
  cf.br ^head(%c0, %p0, %q0 : index, memref<4xf32>, memref<4xf32>)
^head(%i: index, %p: memref<4xf32>, %q: memref<4xf32>):
  memref.dealloc %p : memref<4xf32>
  memref.dealloc %q : memref<4xf32>
  %a = memref.alloc() : memref<4xf32>
  %more = arith.cmpi slt, %i, %c4 : index
  cf.cond_br %more, ^body, ^done
^body:
  %s = memref.load %stop[%i] : memref<4xi1>
  cf.cond_br %s, ^done, ^next
^next:
  %first = arith.cmpi eq, %i, %c0 : index
  %b = scf.if %first -> memref<4xf32> {
    %new = memref.alloc() : memref<4xf32>
    scf.yield %new : memref<4xf32>
  } else {
    scf.yield %a : memref<4xf32>
  }
  %j = arith.addi %i, %c1 : index
  cf.br ^head(%j, %a, %b : index, memref<4xf32>, memref<4xf32>)
^done:
  return %a : memref<4xf32>
}
