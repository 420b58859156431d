// All stores come before the barrier, so no witness runs the threads in turn.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[use-after-free]

func.func @f() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0.0 : f32
  %m = memref.alloc() : memref<4xf32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%i, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    memref.store %zero, %m[%i] : memref<4xf32>
    gpu.barrier
    %first = arith.cmpi eq, %i, %c0 : index
    scf.if %first {
      memref.dealloc %m : memref<4xf32>
    }
    gpu.terminator
  }
  return
}
