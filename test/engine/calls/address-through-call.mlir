// An address still points into its buffer after it is passed to a function.
// RUN: not bufx-lint %s | FileCheck %s

func.func private @read(index)
func.func private @pass(%p: index) {
  func.call @read(%p) : (index) -> ()
  return
}

func.func @f() {
  %a = memref.alloc() : memref<4xf32>
  %i = memref.extract_aligned_pointer_as_index %a : memref<4xf32> -> index
  memref.dealloc %a : memref<4xf32>
  func.call @pass(%i) : (index) -> ()
  return
}

// CHECK: {{^(faulty|unproved)}}:
