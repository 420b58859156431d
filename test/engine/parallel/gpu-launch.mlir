// The body of gpu.launch uses buffers from outside.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean(%x: f32) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %a = gpu.alloc () : memref<4xf32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    memref.store %x, %a[%tx] : memref<4xf32>
    gpu.terminator
  }
  gpu.dealloc %a : memref<4xf32>
  return
}

func.func @faulty(%x: f32) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %a = gpu.alloc () : memref<4xf32>
  gpu.dealloc %a : memref<4xf32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    // CHECK: :[[@LINE+2]]:5: error: {{.*}} [use-after-free]
    // CHECK-NEXT: witness: call @faulty{{$}}
    memref.store %x, %a[%tx] : memref<4xf32>
    gpu.terminator
  }
  return
}
// CHECK: {{^}}faulty:
