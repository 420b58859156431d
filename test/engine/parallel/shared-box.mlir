// An iteration may load another's buffer.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[unknown-buffer]

func.func @f(%arg0: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %alloca = memref.alloca() : memref<memref<4xi32>>
  scf.parallel (%arg1) = (%c0) to (%arg0) step (%c1) {
    %alloc = memref.alloc() : memref<4xi32>
    memref.store %alloc, %alloca[] : memref<memref<4xi32>>
    %0 = memref.load %alloca[] : memref<memref<4xi32>>
    memref.dealloc %0 : memref<4xi32>
    scf.reduce 
  }
  return
}
