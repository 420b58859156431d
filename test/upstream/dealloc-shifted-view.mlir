// Aliases are told by their aligned pointers, which memref.view shifts, so a
// retained view does not keep its buffer.
// RUN: %exits(1) bufx-lint %s --bufferization-lower-deallocations | FileCheck %s
// CHECK: error: pass bufferization-lower-deallocations: {{.*}} [use-after-free]

func.func @f() -> memref<4xi32> {
  %true = arith.constant true
  %c16 = arith.constant 16 : index
  %a = memref.alloc() : memref<32xi8>
  %view = memref.view %a[%c16][] : memref<32xi8> to memref<4xi32>
  %owned = bufferization.dealloc (%a : memref<32xi8>) if (%true) retain (%view : memref<4xi32>)
  return %view : memref<4xi32>
}
