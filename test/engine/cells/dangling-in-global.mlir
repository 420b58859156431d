// A second call would find a freed buffer in the global.
// RUN: not bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}} [use-after-free]
// CHECK: {{^}}unproved:

func.func private @use(memref<4xf32>)
memref.global "private" @slot : memref<memref<4xf32>> = uninitialized
func.func @f(%again: i1) {
  %g = memref.get_global @slot : memref<memref<4xf32>>
  scf.if %again {
    %old = memref.load %g[] : memref<memref<4xf32>>
    func.call @use(%old) : (memref<4xf32>) -> ()
  }
  %a = memref.alloc() : memref<4xf32>
  memref.store %a, %g[] : memref<memref<4xf32>>
  memref.dealloc %a : memref<4xf32>
  return
}
