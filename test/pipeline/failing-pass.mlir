// A pass that fails is named, with its own message, and -o is left alone.
// RUN: echo kept > %t
// RUN: %exits(2) bufx-lint %s --cse --ownership-based-buffer-deallocation -o %t | FileCheck %s
// RUN: grep -x kept %t
// CHECK: pass 2, ownership-based-buffer-deallocation: invalid (failed)
// CHECK: error: pass ownership-based-buffer-deallocation: the pass failed
// CHECK: failing-pass.mlir:[[@LINE+4]]:3: note: {{.*}}free

func.func @f() {
  %a = memref.alloc() : memref<4xf32>
  memref.dealloc %a : memref<4xf32>
  return
}
