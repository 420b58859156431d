// One entry function leaves a freed buffer in a large table, and another uses it.
// RUN: not bufx-lint %s | FileCheck %s

memref.global "private" @pool : memref<100xmemref<4xf32>> = uninitialized
func.func @init() {
  %c0 = arith.constant 0 : index
  %g = memref.get_global @pool : memref<100xmemref<4xf32>>
  %m = memref.alloc() : memref<4xf32>
  memref.store %m, %g[%c0] : memref<100xmemref<4xf32>>
  memref.dealloc %m : memref<4xf32>
  return
}
func.func @get() -> f32 {
  %c0 = arith.constant 0 : index
  %g = memref.get_global @pool : memref<100xmemref<4xf32>>
  %m = memref.load %g[%c0] : memref<100xmemref<4xf32>>
  %v = memref.load %m[%c0] : memref<4xf32>
  return %v : f32
}

// CHECK: unproved: {{.*}} [use-after-free]
// CHECK: {{^}}unproved:
