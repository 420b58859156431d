// An unused allocation stays. Arguments, results and lent buffers are no leaks.

// RUN: %exits(1) bufx-lint %s --reproducer=%t.mlir
// RUN: %run %t.mlir | FileCheck %s
// CHECK: LeakSanitizer: detected memory leaks
// CHECK: SUMMARY: AddressSanitizer: 12 byte(s) leaked in 1 allocation(s)
// CHECK: status 1

// With the fault taken out, the same commands succeed.
// RUN: sed 's/memref.alloc() : memref<3xf32>/memref.alloca() : memref<3xf32>/' %t.mlir > %t.edited
// RUN: mv %t.edited %t.mlir
// RUN: %run %t.mlir | FileCheck %s --check-prefix=CLEAN
// CLEAN: status 0

func.func private @lend() -> memref<?xi8>

func.func @f(%in: memref<?x4xf32>, %held: memref<2xmemref<4xf32>>) -> memref<8xf32> {
  %unused = memref.alloc() : memref<3xf32>
  %lent = call @lend() : () -> memref<?xi8>
  %out = memref.alloc() {alignment = 64} : memref<8xf32>
  return %out : memref<8xf32>
}
