// One entry leaves its stack buffer in a global, and another reads it.
// RUN: not bufx-lint %s | FileCheck %s

func.func private @use(memref<4xf32>)
memref.global "private" @slot : memref<memref<4xf32>> = uninitialized
func.func @put() {
  %g = memref.get_global @slot : memref<memref<4xf32>>
  %a = memref.alloca() : memref<4xf32>
  memref.store %a, %g[] : memref<memref<4xf32>>
  return
}

func.func @get() {
  %g = memref.get_global @slot : memref<memref<4xf32>>
  %a = memref.load %g[] : memref<memref<4xf32>>
  func.call @use(%a) : (memref<4xf32>) -> ()
  return
}

// CHECK: {{^(faulty|unproved)}}:
