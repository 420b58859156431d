// Between the barriers, the other thread sets the flag.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %true = arith.constant true
  %false = arith.constant false
  %a = gpu.alloc() : memref<4xf32>
  gpu.dealloc %a : memref<4xf32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1)
             workgroup(%w: memref<2xi1, #gpu.address_space<workgroup>>) {
    memref.store %false, %w[%tx] : memref<2xi1, #gpu.address_space<workgroup>>
    gpu.barrier
    %other = arith.subi %c1, %tx : index
    memref.store %true, %w[%other] : memref<2xi1, #gpu.address_space<workgroup>>
    gpu.barrier
    %v = memref.load %w[%tx] : memref<2xi1, #gpu.address_space<workgroup>>
    scf.if %v {
      %x = memref.load %a[%c0] : memref<4xf32>
    }
    gpu.terminator
  }
  return
}

// CHECK: unproved: {{.*}} [use-after-free]
// CHECK: {{^}}unproved:
