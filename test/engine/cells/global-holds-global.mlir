// One entry function leaves a global in a cell, and another frees what it finds.
// RUN: not bufx-lint %s | FileCheck %s

memref.global "private" @default : memref<4xf32> = dense<0.0>
memref.global "private" @cur : memref<memref<4xf32>> = uninitialized
func.func @init() {
  %c = memref.get_global @cur : memref<memref<4xf32>>
  %d = memref.get_global @default : memref<4xf32>
  memref.store %d, %c[] : memref<memref<4xf32>>
  return
}
func.func @replace() {
  %c = memref.get_global @cur : memref<memref<4xf32>>
  %old = memref.load %c[] : memref<memref<4xf32>>
  memref.dealloc %old : memref<4xf32>
  %m = memref.alloc() : memref<4xf32>
  memref.store %m, %c[] : memref<memref<4xf32>>
  return
}

// CHECK: unproved: {{.*}} [double-free]
// CHECK: {{^}}unproved:
