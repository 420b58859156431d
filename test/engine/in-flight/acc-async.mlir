// An async OpenACC region may run after the free that follows it.
// RUN: not bufx-lint %s | FileCheck %s

func.func private @use(memref<4xf32>)
func.func @f() {
  %a = memref.alloc() : memref<4xf32>
  acc.parallel async {
    func.call @use(%a) : (memref<4xf32>) -> ()
    acc.yield
  }
  memref.dealloc %a : memref<4xf32>
  return
}

// CHECK: {{^(faulty|unproved)}}:
