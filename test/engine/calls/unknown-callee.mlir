// The function that a bodiless one returns may be any whose address is taken.
// RUN: not bufx-lint %s | FileCheck %s

func.func private @same((memref<4xf32>) -> ()) -> ((memref<4xf32>) -> ())
func.func private @release(%a: memref<4xf32>) {
  memref.dealloc %a : memref<4xf32>
  return
}

func.func @f() {
  %r = func.constant @release : (memref<4xf32>) -> ()
  %g = func.call @same(%r) : ((memref<4xf32>) -> ()) -> ((memref<4xf32>) -> ())
  %a = memref.alloc() : memref<4xf32>
  func.call_indirect %g(%a) : (memref<4xf32>) -> ()
  memref.dealloc %a : memref<4xf32>
  return
}

// CHECK: {{^(faulty|unproved)}}:
