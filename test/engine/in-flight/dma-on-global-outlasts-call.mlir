// The next call reads the global that this call's transfer still writes.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[in-flight]

memref.global "private" @buf : memref<4xf32, 1> = uninitialized
memref.global "private" @tag : memref<1xi32> = uninitialized
memref.global "private" @src : memref<4xf32> = dense<1.0>
func.func @step() -> f32 {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %buf = memref.get_global @buf : memref<4xf32, 1>
  %tag = memref.get_global @tag : memref<1xi32>
  %src = memref.get_global @src : memref<4xf32>
  %v = memref.load %buf[%c0] : memref<4xf32, 1>
  memref.dma_start %src[%c0], %buf[%c0], %c4, %tag[%c0] : memref<4xf32>, memref<4xf32, 1>, memref<1xi32>
  return %v : f32
}
