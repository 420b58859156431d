// A cell of 24 bits takes four bytes.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f(%src: memref<8xi24>) -> i8 {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c28 = arith.constant 28 : index
  %tag = memref.alloca() : memref<1xi32>
  %pool = memref.alloca() : memref<32xi8, 1>
  %a = memref.view %pool[%c0][] : memref<32xi8, 1> to memref<8xi24, 1>
  memref.dma_start %src[%c0], %a[%c0], %c8, %tag[%c0] : memref<8xi24>, memref<8xi24, 1>, memref<1xi32>
  %v = memref.load %pool[%c28] : memref<32xi8, 1>
  memref.dma_wait %tag[%c0], %c8 : memref<1xi32>
  return %v : i8
}

// CHECK: error: {{.*}} [in-flight]
// CHECK: {{^}}faulty:
