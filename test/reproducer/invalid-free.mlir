// A stack buffer is freed.

// RUN: %exits(1) bufx-lint %s --reproducer=%t.mlir
// RUN: %run %t.mlir | FileCheck %s
// CHECK: AddressSanitizer: attempting free on address which was not malloc()-ed
// CHECK: status {{[1-9]}}

func.func @f(%small: i1) {
  %heap = memref.alloc() : memref<4xf32>
  %stack = memref.alloca() : memref<4xf32>
  %b = arith.select %small, %stack, %heap : memref<4xf32>
  memref.dealloc %b : memref<4xf32>
  return
}
