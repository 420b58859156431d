// Seven tables deep, one buffer is reached in 32^7 ways.
// RUN: bufx-lint %s | FileCheck %s
// CHECK: {{^}}proved:

func.func @f() -> memref<32xmemref<32xmemref<32xmemref<32xmemref<32xmemref<32xmemref<32xmemref<4xf32>>>>>>>> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 32 : index
  %t0 = memref.alloc() : memref<4xf32>
  %t1 = memref.alloc() : memref<32xmemref<4xf32>>
  scf.for %i = %c0 to %n step %c1 {
    memref.store %t0, %t1[%i] : memref<32xmemref<4xf32>>
  }
  %t2 = memref.alloc() : memref<32xmemref<32xmemref<4xf32>>>
  scf.for %i = %c0 to %n step %c1 {
    memref.store %t1, %t2[%i] : memref<32xmemref<32xmemref<4xf32>>>
  }
  %t3 = memref.alloc() : memref<32xmemref<32xmemref<32xmemref<4xf32>>>>
  scf.for %i = %c0 to %n step %c1 {
    memref.store %t2, %t3[%i] : memref<32xmemref<32xmemref<32xmemref<4xf32>>>>
  }
  %t4 = memref.alloc() : memref<32xmemref<32xmemref<32xmemref<32xmemref<4xf32>>>>>
  scf.for %i = %c0 to %n step %c1 {
    memref.store %t3, %t4[%i] : memref<32xmemref<32xmemref<32xmemref<32xmemref<4xf32>>>>>
  }
  %t5 = memref.alloc() : memref<32xmemref<32xmemref<32xmemref<32xmemref<32xmemref<4xf32>>>>>>
  scf.for %i = %c0 to %n step %c1 {
    memref.store %t4, %t5[%i] : memref<32xmemref<32xmemref<32xmemref<32xmemref<32xmemref<4xf32>>>>>>
  }
  %t6 = memref.alloc() : memref<32xmemref<32xmemref<32xmemref<32xmemref<32xmemref<32xmemref<4xf32>>>>>>>
  scf.for %i = %c0 to %n step %c1 {
    memref.store %t5, %t6[%i] : memref<32xmemref<32xmemref<32xmemref<32xmemref<32xmemref<32xmemref<4xf32>>>>>>>
  }
  %t7 = memref.alloc() : memref<32xmemref<32xmemref<32xmemref<32xmemref<32xmemref<32xmemref<32xmemref<4xf32>>>>>>>>
  scf.for %i = %c0 to %n step %c1 {
    memref.store %t6, %t7[%i] : memref<32xmemref<32xmemref<32xmemref<32xmemref<32xmemref<32xmemref<32xmemref<4xf32>>>>>>>>
  }
  return %t7 : memref<32xmemref<32xmemref<32xmemref<32xmemref<32xmemref<32xmemref<32xmemref<4xf32>>>>>>>>
}
