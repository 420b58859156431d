// One entry function leaves a freed buffer in a global, and another uses it.
// RUN: not bufx-lint %s | FileCheck %s

memref.global "private" @g : memref<memref<4xi32>> = uninitialized
func.func @init() {
  %0 = memref.get_global @g : memref<memref<4xi32>>
  %alloc = memref.alloc() : memref<4xi32>
  memref.store %alloc, %0[] : memref<memref<4xi32>>
  memref.dealloc %alloc : memref<4xi32>
  return
}
func.func @use() {
  %c0 = arith.constant 0 : index
  %c7_i32 = arith.constant 7 : i32
  %0 = memref.get_global @g : memref<memref<4xi32>>
  %1 = memref.load %0[] : memref<memref<4xi32>>
  memref.store %c7_i32, %1[%c0] : memref<4xi32>
  return
}

// CHECK: unproved: {{.*}} [use-after-free]
// CHECK: {{^}}unproved:
