// What is held when the program aborts is no leak.
// RUN: bufx-lint %s | FileCheck %s
// CHECK: {{^}}proved:

func.func private @abort()
func.func @f(%c: i1) {
  %a = memref.alloc() : memref<4xf32>
  scf.if %c {
    func.call @abort() : () -> ()
  } else {
    memref.dealloc %a : memref<4xf32>
  }
  return
}
