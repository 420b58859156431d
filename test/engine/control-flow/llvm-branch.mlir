// Two branches of the LLVM dialect on one flag agree.
// RUN: bufx-lint %s | FileCheck %s
// CHECK: {{^}}proved:

func.func @f(%early: i1) {
  %a = memref.alloc() : memref<4xf32>
  llvm.cond_br %early, ^first, ^middle
^first:
  memref.dealloc %a : memref<4xf32>
  llvm.br ^middle
^middle:
  llvm.cond_br %early, ^done, ^second
^second:
  memref.dealloc %a : memref<4xf32>
  llvm.br ^done
^done:
  return
}
