// An OpenMP task may run after the free that follows it.
// RUN: not bufx-lint %s | FileCheck %s

func.func private @use(memref<4xf32>)
func.func @f() {
  %a = memref.alloc() : memref<4xf32>
  omp.task {
    func.call @use(%a) : (memref<4xf32>) -> ()
    omp.terminator
  }
  memref.dealloc %a : memref<4xf32>
  omp.taskwait
  return
}

// CHECK: {{^(faulty|unproved)}}:
