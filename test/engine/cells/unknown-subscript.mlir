// A store at an unknown subscript, through a reshaped view, may hit the flag.
// RUN: %exits(1) bufx-lint %s | FileCheck %s

func.func @f(%i: index) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %true = arith.constant true
  %false = arith.constant false
  %x = memref.alloca() : memref<4xi1>
  linalg.fill ins(%true : i1) outs(%x : memref<4xi1>)
  %y = memref.expand_shape %x [[0, 1]] output_shape [2, 2] : memref<4xi1> into memref<2x2xi1>
  %j = arith.andi %i, %c1 : index
  memref.store %false, %y[%c1, %j] : memref<2x2xi1>
  %v = memref.load %x[%c3] : memref<4xi1>
  // CHECK: :[[@LINE+2]]:8: error: {{.*}} [leak]
  // CHECK: witness: call @f with %i = 1
  %a = memref.alloc() : memref<4xf32>
  scf.if %v {
    memref.dealloc %a : memref<4xf32>
  }
  return
}
