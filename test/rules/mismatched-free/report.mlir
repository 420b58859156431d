// The whole report of a device buffer that goes back to the host's allocator.
// RUN: %exits(1) bufx-lint - < %s \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace

func.func @f() {
  %a = gpu.alloc () : memref<4xf32>
  memref.dealloc %a : memref<4xf32>
  return
}

//      CHECK:<stdin>:7:3: error: %a is freed by memref.dealloc, but comes from another allocator [mismatched-free]
// CHECK-NEXT:    7 |   memref.dealloc %a : memref<4xf32>
// CHECK-NEXT:      |   ^
// CHECK-NEXT:<stdin>:6:8: note: %a is allocated here
// CHECK-NEXT:    6 |   %a = gpu.alloc () : memref<4xf32>
// CHECK-NEXT:      |        ^
// CHECK-NEXT:<stdin>:7:3: witness: call @f
// CHECK-NEXT:<stdin>:7:1: fix-it: replace this with `gpu.dealloc %a : memref<4xf32>`
// CHECK-NEXT:faulty: 1 error (1 function, 1 allocation)
