// An unused allocation leaks, and so does the target of a DMA that has ended.
// Arguments, results and lent buffers do not.

// RUN: %exits(1) bufx-lint %s --reproducer=%t.mlir
// RUN: %run %t.mlir | FileCheck %s
// CHECK: LeakSanitizer: detected memory leaks
// CHECK: SUMMARY: AddressSanitizer: 24 byte(s) leaked in 2 allocation(s)
// CHECK: status {{[1-9]}}

// With the fault taken out, the same commands succeed.
// RUN: sed 's/memref.alloc() : memref<3xf32>/memref.alloca() : memref<3xf32>/' %t.mlir > %t.edited
// RUN: mv %t.edited %t.mlir
// RUN: %run %t.mlir | FileCheck %s --check-prefix=CLEAN
// CLEAN: status 0

func.func private @lend() -> memref<?xi8>

func.func @f(%in: memref<2x4xf32>, %held: memref<2xmemref<4xf32>>) -> memref<8xf32> {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %unused = memref.alloc() : memref<3xf32>
  %filled = memref.alloc() : memref<3xf32>
  %tag = memref.alloca() : memref<1xi32>
  memref.dma_start %in[%c0, %c0], %filled[%c0], %c3, %tag[%c0] : memref<2x4xf32>, memref<3xf32>, memref<1xi32>
  memref.dma_wait %tag[%c0], %c3 : memref<1xi32>
  %lent = call @lend() : () -> memref<?xi8>
  %out = memref.alloc() {alignment = 64} : memref<8xf32>
  return %out : memref<8xf32>
}
