// No input may break what the program assumes.
// RUN: bufx-lint %s | FileCheck %s
// CHECK: {{^}}proved:

func.func @f(%c: i1) {
  llvm.intr.assume %c : i1
  %m = memref.alloc() : memref<4xf32>
  scf.if %c { memref.dealloc %m : memref<4xf32> }
  return
}
