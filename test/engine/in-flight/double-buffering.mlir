// One half is read while the other is being filled.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean(%src: memref<4096xf32>) {
  %c4 = arith.constant 4 : index
  %halves = memref.alloc() : memref<2x4xf32, 1>
  %tags = memref.alloc() : memref<2xi32>
  affine.dma_start %src[0], %halves[0, 0], %tags[0], %c4 : memref<4096xf32>, memref<2x4xf32, 1>, memref<2xi32>
  affine.for %i = 1 to 1024 {
    affine.dma_start %src[%i * 4], %halves[%i mod 2, 0], %tags[%i mod 2], %c4 : memref<4096xf32>, memref<2x4xf32, 1>, memref<2xi32>
    affine.dma_wait %tags[(%i - 1) mod 2], %c4 : memref<2xi32>
    %x = affine.load %halves[(%i - 1) mod 2, 0] : memref<2x4xf32, 1>
  }
  affine.dma_wait %tags[1], %c4 : memref<2xi32>
  memref.dealloc %tags : memref<2xi32>
  memref.dealloc %halves : memref<2x4xf32, 1>
  return
}

func.func @faulty(%src: memref<4096xf32>) {
  %c4 = arith.constant 4 : index
  %halves = memref.alloc() : memref<2x4xf32, 1>
  %tags = memref.alloc() : memref<2xi32>
  affine.dma_start %src[0], %halves[0, 0], %tags[0], %c4 : memref<4096xf32>, memref<2x4xf32, 1>, memref<2xi32>
  affine.for %i = 1 to 1024 {
    affine.dma_start %src[%i * 4], %halves[%i mod 2, 0], %tags[%i mod 2], %c4 : memref<4096xf32>, memref<2x4xf32, 1>, memref<2xi32>
    affine.dma_wait %tags[(%i - 1) mod 2], %c4 : memref<2xi32>
    // CHECK: :[[@LINE+2]]:10: error: {{.*}} [in-flight]
    // CHECK-NEXT: witness: call @faulty{{$}}
    %x = affine.load %halves[%i mod 2, 0] : memref<2x4xf32, 1>
  }
  affine.dma_wait %tags[1], %c4 : memref<2xi32>
  memref.dealloc %tags : memref<2xi32>
  memref.dealloc %halves : memref<2x4xf32, 1>
  return
}
// CHECK: {{^}}faulty:
