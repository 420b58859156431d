// One entry function leaves one buffer in two cells, which another takes for two.
// RUN: not bufx-lint %s | FileCheck %s

memref.global "private" @cur : memref<memref<4xf32>> = uninitialized
memref.global "private" @prev : memref<memref<4xf32>> = uninitialized
func.func @init() {
  %c = memref.get_global @cur : memref<memref<4xf32>>
  %p = memref.get_global @prev : memref<memref<4xf32>>
  %m = memref.alloc() : memref<4xf32>
  memref.store %m, %c[] : memref<memref<4xf32>>
  memref.store %m, %p[] : memref<memref<4xf32>>
  return
}
func.func @step() {
  %c = memref.get_global @cur : memref<memref<4xf32>>
  %p = memref.get_global @prev : memref<memref<4xf32>>
  %old = memref.load %p[] : memref<memref<4xf32>>
  %now = memref.load %c[] : memref<memref<4xf32>>
  memref.dealloc %old : memref<4xf32>
  %next = bufferization.clone %now : memref<4xf32> to memref<4xf32>
  memref.store %now, %p[] : memref<memref<4xf32>>
  memref.store %next, %c[] : memref<memref<4xf32>>
  return
}

// CHECK: unproved: {{.*}} [double-free]
// CHECK: {{^}}unproved:
