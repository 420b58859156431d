// The vector is on the heap exactly when its capacity has grown.
// RUN: bufx-lint %s | FileCheck %s
// CHECK: {{^}}proved:

func.func @f(%n: index, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %s = memref.alloca() : memref<4xf32>
  %inline = memref.cast %s : memref<4xf32> to memref<?xf32>
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%b = %inline, %cap = %c4) -> (memref<?xf32>, index) {
    %full = arith.cmpi eq, %i, %cap : index
    %g:2 = scf.if %full -> (memref<?xf32>, index) {
      %twice = arith.muli %cap, %c2 : index
      %a = memref.alloc(%twice) : memref<?xf32>
      %heap = arith.cmpi sgt, %cap, %c4 : index
      scf.if %heap {
        memref.dealloc %b : memref<?xf32>
      }
      scf.yield %a, %twice : memref<?xf32>, index
    } else {
      scf.yield %b, %cap : memref<?xf32>, index
    }
    memref.store %x, %g#0[%i] : memref<?xf32>
    scf.yield %g#0, %g#1 : memref<?xf32>, index
  }
  %heap = arith.cmpi sgt, %r#1, %c4 : index
  scf.if %heap {
    memref.dealloc %r#0 : memref<?xf32>
  }
  return
}
