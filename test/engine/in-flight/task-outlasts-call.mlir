// The next call frees the buffer that this call's task still writes.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[double-free]

memref.global "private" @g : memref<memref<4xf32>> = uninitialized
func.func @init() {
  %g = memref.get_global @g : memref<memref<4xf32>>
  %new = memref.alloc() : memref<4xf32>
  memref.store %new, %g[] : memref<memref<4xf32>>
  return
}
func.func @step(%x: f32) {
  %c0 = arith.constant 0 : index
  %g = memref.get_global @g : memref<memref<4xf32>>
  %old = memref.load %g[] : memref<memref<4xf32>>
  memref.dealloc %old : memref<4xf32>
  %new = memref.alloc() : memref<4xf32>
  memref.store %new, %g[] : memref<memref<4xf32>>
  %t = async.execute {
    memref.store %x, %new[%c0] : memref<4xf32>
    async.yield
  }
  return
}
