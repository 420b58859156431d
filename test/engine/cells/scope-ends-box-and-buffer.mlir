// A box and the stack buffer in it end together, and later buffers do not.
// RUN: bufx-lint %s | FileCheck %s
// CHECK: {{^}}proved:

func.func private @g(%c: i1, %x: f32) {
  %c0 = arith.constant 0 : index
  %p = memref.alloca() : memref<memref<4xf32>>
  %v = memref.alloca() : memref<4xf32>
  memref.store %v, %p[] : memref<memref<4xf32>>
  cf.cond_br %c, ^early, ^rest
^early:
  return
^rest:
  %w = memref.load %p[] : memref<memref<4xf32>>
  memref.store %x, %w[%c0] : memref<4xf32>
  return
}
func.func @f(%x: f32, %junk: i1) {
  %c0 = arith.constant 0 : index
  %true = arith.constant true
  func.call @g(%true, %x) : (i1, f32) -> ()
  %cell = memref.alloca() : memref<i32>
  %z = arith.constant 0 : i32
  %j = arith.extui %junk : i1 to i32
  memref.store %j, %cell[] : memref<i32>
  %l = memref.load %cell[] : memref<i32>
  %d = arith.cmpi eq, %l, %z : i32
  %a0 = memref.alloc() : memref<4xf32>
  %a1 = memref.alloc() : memref<4xf32>
  %a2 = memref.alloc() : memref<4xf32>
  %a3 = memref.alloc() : memref<4xf32>
  %r0 = arith.select %d, %a0, %a1 : memref<4xf32>
  memref.store %x, %r0[%c0] : memref<4xf32>
  %r1 = arith.select %d, %a1, %a2 : memref<4xf32>
  memref.store %x, %r1[%c0] : memref<4xf32>
  %r2 = arith.select %d, %a2, %a3 : memref<4xf32>
  memref.store %x, %r2[%c0] : memref<4xf32>
  memref.dealloc %a0 : memref<4xf32>
  memref.dealloc %a1 : memref<4xf32>
  memref.dealloc %a2 : memref<4xf32>
  memref.dealloc %a3 : memref<4xf32>
  return
}
