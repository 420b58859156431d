// A bodiless function may read a freed buffer through a memref of memrefs.
// RUN: not bufx-lint %s | FileCheck %s

func.func private @take(memref<memref<4xf32>>)
func.func @f() {
  %box = memref.alloca() : memref<memref<4xf32>>
  %a = memref.alloc() : memref<4xf32>
  memref.store %a, %box[] : memref<memref<4xf32>>
  memref.dealloc %a : memref<4xf32>
  func.call @take(%box) : (memref<memref<4xf32>>) -> ()
  return
}

// CHECK: {{^(faulty|unproved)}}:
