// Nothing runs after a trap.
// RUN: bufx-lint %s | FileCheck %s
// CHECK: {{^}}proved:

func.func @f(%bad: i1) {
  %m = memref.alloc() : memref<4xf32>
  scf.if %bad {
    memref.dealloc %m : memref<4xf32>
    llvm.intr.trap
  }
  memref.dealloc %m : memref<4xf32>
  return
}
