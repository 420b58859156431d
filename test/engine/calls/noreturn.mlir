// Nothing runs after a function that is declared not to return.
// RUN: bufx-lint %s | FileCheck %s
// CHECK: {{^}}proved:

llvm.func @fatal() attributes {passthrough = ["noreturn"]}
func.func @f(%bad: i1) {
  %m = memref.alloc() : memref<4xf32>
  scf.if %bad {
    memref.dealloc %m : memref<4xf32>
    llvm.call @fatal() : () -> ()
  }
  memref.dealloc %m : memref<4xf32>
  return
}
