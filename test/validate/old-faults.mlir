// A fault of the old program excuses a difference, also one that shows only at
// the end of the function or needs to know allocators.

// RUN: sed 's/constant 0 : i32/constant 1 : i32/' %s | bufx-lint --allow-unproved --before=%s - \
// RUN:   | FileCheck %s --implicit-check-not=error:
// CHECK: (3 functions

func.func @returns_stack(%out: memref<i32>) -> memref<4xi32> {
  %v = arith.constant 0 : i32
  memref.store %v, %out[] : memref<i32>
  %b = memref.alloca() : memref<4xi32>
  return %b : memref<4xi32>
}

func.func @mismatched(%out: memref<i32>) {
  %v = arith.constant 0 : i32
  memref.store %v, %out[] : memref<i32>
  %b = gpu.alloc () : memref<4xi32>
  memref.dealloc %b : memref<4xi32>
  return
}

func.func @stack_in_flight(%out: memref<i32>, %d: memref<4xi32, 1>, %tag: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %v = arith.constant 0 : i32
  memref.store %v, %out[] : memref<i32>
  %b = memref.alloca() : memref<4xi32>
  memref.dma_start %b[%c0], %d[%c0], %c4, %tag[%c0] : memref<4xi32>, memref<4xi32, 1>, memref<1xi32>
  return
}
