// A finding points into the file that was read; the op's loc becomes a note.
// RUN: %exits(1) bufx-lint %s | FileCheck %s

func.func @f() {
  // CHECK: source-location.mlir:[[@LINE+2]]:8: error: %a is never freed [leak]
  // CHECK: note: this op comes from model.py:30:4
  %a = memref.alloc() : memref<4xf32> loc("model.py":30:4)
  return
}
