// A barrier shows that other threads run this function too.
// RUN: not bufx-lint %s | FileCheck %s

memref.global "private" @smem : memref<i1, #gpu.address_space<workgroup>> = uninitialized
func.func @kernel() {
  %c0 = arith.constant 0 : index
  %t = arith.constant true
  %f = arith.constant false
  %g = memref.get_global @smem : memref<i1, #gpu.address_space<workgroup>>
  %id = gpu.thread_id x
  %first = arith.cmpi eq, %id, %c0 : index
  %other = arith.xori %first, %t : i1
  %m = memref.alloc() : memref<4xf32>
  scf.if %other { memref.store %f, %g[] : memref<i1, #gpu.address_space<workgroup>> }
  gpu.barrier
  scf.if %first { memref.store %t, %g[] : memref<i1, #gpu.address_space<workgroup>> }
  gpu.barrier
  %v = memref.load %g[] : memref<i1, #gpu.address_space<workgroup>>
  %bad = arith.andi %v, %other : i1
  scf.if %bad { memref.dealloc %m : memref<4xf32> }
  memref.dealloc %m : memref<4xf32>
  return
}

// CHECK: unproved: {{.*}} [double-free]
// CHECK: {{^}}unproved:
