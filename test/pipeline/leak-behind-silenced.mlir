// A silenced error ends a path, but the leak behind it is still found.
// RUN: %exits(1) bufx-lint %s --symbol-dce | FileCheck %s

func.func @f() {
  %a = memref.alloc() : memref<4xf32>
  memref.dealloc %a : memref<4xf32>
  memref.dealloc %a : memref<4xf32> // bufx-ignore: double-free
  // CHECK: leak-behind-silenced.mlir:[[@LINE+1]]:8: error: {{.*}} [leak]
  %b = memref.alloc() : memref<4xf32>
  return
}
