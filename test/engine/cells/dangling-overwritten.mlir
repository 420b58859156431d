// Each call leaves a freed buffer in the global, but none reads an older one.
// RUN: bufx-lint %s | FileCheck %s

memref.global "private" @slot : memref<memref<4xf32>> = uninitialized
func.func @f() {
  %g = memref.get_global @slot : memref<memref<4xf32>>
  %a = memref.alloc() : memref<4xf32>
  memref.store %a, %g[] : memref<memref<4xf32>>
  %b = memref.load %g[] : memref<memref<4xf32>>
  memref.dealloc %b : memref<4xf32>
  return
}

// CHECK: {{^}}proved:
