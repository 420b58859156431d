// Four cells of 16 bytes reach into the second view.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f(%src: memref<4xcomplex<f64>>) -> f64 {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c48 = arith.constant 48 : index
  %tag = memref.alloca() : memref<1xi32>
  %pool = memref.alloca() : memref<64xi8, 1>
  %a = memref.view %pool[%c0][] : memref<64xi8, 1> to memref<4xcomplex<f64>, 1>
  %b = memref.view %pool[%c48][] : memref<64xi8, 1> to memref<2xf64, 1>
  memref.dma_start %src[%c0], %a[%c0], %c4, %tag[%c0] : memref<4xcomplex<f64>>, memref<4xcomplex<f64>, 1>, memref<1xi32>
  %v = memref.load %b[%c0] : memref<2xf64, 1>
  memref.dma_wait %tag[%c0], %c4 : memref<1xi32>
  return %v : f64
}

// CHECK: error: {{.*}} [in-flight]
// CHECK: {{^}}faulty:
