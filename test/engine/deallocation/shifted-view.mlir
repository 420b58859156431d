// A memref.view with a shift has another address than its buffer.
// RUN: %exits(1) bufx-lint %s | FileCheck %s

func.func @f(%k: index) {
  // CHECK: :[[@LINE+2]]:8: error: {{.*}} [leak]
  // CHECK: witness: call @f with %k = 1
  %x = memref.alloc() : memref<64xi8>
  %v = memref.view %x[%k][] : memref<64xi8> to memref<4xf32>
  %p = memref.extract_aligned_pointer_as_index %x : memref<64xi8> -> index
  %q = memref.extract_aligned_pointer_as_index %v : memref<4xf32> -> index
  %e = arith.cmpi eq, %p, %q : index
  scf.if %e {
    memref.dealloc %x : memref<64xi8>
  }
  return
}
