// The DMA moves %a into a cell from which it is loaded after its free.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f(%out: memref<?xmemref<4xf32>>) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.alloc() : memref<4xf32>
  %t = memref.alloca() : memref<1xmemref<4xf32>>
  %tag = memref.alloca() : memref<1xi32>
  memref.store %a, %t[%c0] : memref<1xmemref<4xf32>>
  memref.dma_start %t[%c0], %out[%c0], %c1, %tag[%c0] : memref<1xmemref<4xf32>>, memref<?xmemref<4xf32>>, memref<1xi32>
  memref.dma_wait %tag[%c0], %c1 : memref<1xi32>
  memref.dealloc %a : memref<4xf32>
  %b = memref.load %out[%c0] : memref<?xmemref<4xf32>>
  %v = memref.load %b[%c0] : memref<4xf32>
  return %v : f32
}

// CHECK: unproved: {{.*}} [unknown-buffer]
// CHECK: {{^}}unproved:
