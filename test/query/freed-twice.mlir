// RUN: bufx-query %s | FileCheck %s

// CHECK: @f: deallocs buffer: [first, second] no freed-twice second
func.func @f(%n: index) {
  %m = memref.alloc() {id = "buffer", deallocs} : memref<4xi32>
  %same = affine.for %i = 0 to %n iter_args(%held = %m) -> memref<4xi32> {
    affine.yield %held : memref<4xi32>
  }
  memref.dealloc %m {id = "first"} : memref<4xi32>
  memref.dealloc %same {id = "second"} : memref<4xi32>
  return
}
