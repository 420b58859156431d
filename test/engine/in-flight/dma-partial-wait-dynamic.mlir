// The wait is for half of the cells.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f(%src: memref<?xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %tag = memref.alloca() : memref<1xi32>
  %half = arith.divui %n, %c2 : index
  %a = memref.alloc(%n) : memref<?xf32, 1>
  memref.dma_start %src[%c0], %a[%c0], %n, %tag[%c0] : memref<?xf32>, memref<?xf32, 1>, memref<1xi32>
  memref.dma_wait %tag[%c0], %half : memref<1xi32>
  memref.dealloc %a : memref<?xf32, 1>
  return
}

// CHECK: unproved: {{.*}} [in-flight]
// CHECK: {{^}}unproved:
