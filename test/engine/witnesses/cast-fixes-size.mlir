// The only sizes that would leak make the cast undefined.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[leak]

func.func @f(%a: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %s = memref.cast %a : memref<?xf32> to memref<4xf32>
  linalg.fill ins(%zero : f32) outs(%s : memref<4xf32>)
  %n = memref.dim %a, %c0 : memref<?xf32>
  %m = memref.alloc() : memref<4xf32>
  scf.for %i = %c0 to %n step %c1 {
    %first = arith.cmpi eq, %i, %c0 : index
    scf.if %first {
      memref.dealloc %m : memref<4xf32>
    }
  }
  return
}
