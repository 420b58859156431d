// The loop carries the slot of a ring, which wraps by a remainder.
// RUN: bufx-lint %s | FileCheck %s
// CHECK: {{^}}proved:

func.func @f(%n: index, %src: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %buf = memref.alloc() : memref<3x4xf32, 1>
  %tag = memref.alloc() : memref<3xi32>
  %any = arith.cmpi sgt, %n, %c0 : index
  scf.if %any {
    memref.dma_start %src[%c0], %buf[%c0, %c0], %c4, %tag[%c0] : memref<?xf32>, memref<3x4xf32, 1>, memref<3xi32>
  }
  %r = scf.for %i = %c0 to %n step %c4 iter_args(%s = %c0) -> index {
%p = arith.addi %s, %c1 : index
%o = arith.remui %p, %c2 : index
    %j = arith.addi %i, %c4 : index
    %more = arith.cmpi slt, %j, %n : index
    scf.if %more {
      memref.dma_start %src[%j], %buf[%o, %c0], %c4, %tag[%o] : memref<?xf32>, memref<3x4xf32, 1>, memref<3xi32>
    }
    memref.dma_wait %tag[%s], %c4 : memref<3xi32>
    %v = memref.load %buf[%s, %c0] : memref<3x4xf32, 1>
    scf.yield %o : index
  }
  memref.dealloc %buf : memref<3x4xf32, 1>
  memref.dealloc %tag : memref<3xi32>
  return
}
