// No call ever ends, but each loses a buffer.
// RUN: %exits(3) bufx-lint --max-steps=200000 %s | FileCheck %s
// CHECK: unproved: %a may never be freed

func.func @serve() {
  %a = memref.alloc() : memref<4xf32>
  func.call @serve() : () -> ()
  return
}
