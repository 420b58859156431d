// The only sizes that would leak make the copy undefined.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[leak]

func.func @f(%a: memref<?xf32>, %b: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  memref.copy %a, %b : memref<?xf32> to memref<?xf32>
  %n = memref.dim %a, %c0 : memref<?xf32>
  %k = memref.dim %b, %c0 : memref<?xf32>
  %m = memref.alloc() : memref<4xf32>
  %e = arith.cmpi eq, %n, %k : index
  scf.if %e {
    memref.dealloc %m : memref<4xf32>
  }
  return
}
