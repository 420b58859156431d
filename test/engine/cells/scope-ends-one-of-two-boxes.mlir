// The stack buffer ends, whichever box it was stored in.
// RUN: %exits(1) bufx-lint %s | FileCheck %s
// CHECK: error: {{.*}}[stack-escape]

func.func @f(%c: i1, %x: f32) {
  %c0 = arith.constant 0 : index
  %outer = memref.alloca() : memref<memref<4xf32>>
  %box = memref.alloca_scope -> memref<memref<4xf32>> {
    %inner = memref.alloca() : memref<memref<4xf32>>
    %b = arith.select %c, %outer, %inner : memref<memref<4xf32>>
    %v = memref.alloca() : memref<4xf32>
    memref.store %v, %b[] : memref<memref<4xf32>>
    memref.load %inner[] : memref<memref<4xf32>>
    memref.load %outer[] : memref<memref<4xf32>>
    memref.alloca_scope.return %b : memref<memref<4xf32>>
  }
  scf.if %c {
    %w = memref.load %box[] : memref<memref<4xf32>>
    memref.store %x, %w[%c0] : memref<4xf32>
  }
  return
}
