// With a stride of zero, two subscripts of an argument name one cell.
// RUN: %exits(1) bufx-lint %s | FileCheck %s

func.func @f(%x: memref<2xi1, strided<[?]>>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %true = arith.constant true
  %false = arith.constant false
  memref.store %true, %x[%c0] : memref<2xi1, strided<[?]>>
  memref.store %false, %x[%c1] : memref<2xi1, strided<[?]>>
  %v = memref.load %x[%c0] : memref<2xi1, strided<[?]>>
  // CHECK: :[[@LINE+2]]:8: error: {{.*}} [leak]
  // CHECK: witness: call @f
  %a = memref.alloc() : memref<4xf32>
  scf.if %v {
    memref.dealloc %a : memref<4xf32>
  }
  return
}
