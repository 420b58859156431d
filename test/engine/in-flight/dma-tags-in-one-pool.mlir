// The tags are different bytes of one buffer, so nothing waits for the DMA.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f(%src: memref<8xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %pool = memref.alloca() : memref<8xi8>
  %t0 = memref.view %pool[%c0][] : memref<8xi8> to memref<1xi32>
  %t1 = memref.view %pool[%c4][] : memref<8xi8> to memref<1xi32>
  %a = memref.alloc() : memref<8xf32, 1>
  memref.dma_start %src[%c0], %a[%c0], %c8, %t0[%c0] : memref<8xf32>, memref<8xf32, 1>, memref<1xi32>
  memref.dma_wait %t1[%c0], %c8 : memref<1xi32>
  memref.dealloc %a : memref<8xf32, 1>
  return
}

// CHECK: error: {{.*}} [in-flight]
// CHECK: {{^}}faulty:
