// An address is stored in a memref, and comes back through a raw pointer.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f(%n: index, %p: i1) {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<4xf32>
  %a = memref.extract_aligned_pointer_as_index %m : memref<4xf32> -> index
  %i = arith.index_cast %a : index to i64
  %s = memref.alloca() : memref<1xi64>
  memref.store %i, %s[%c0] : memref<1xi64>
  %b = memref.extract_aligned_pointer_as_index %s : memref<1xi64> -> index
  %j = arith.index_cast %b : index to i64
  %q = llvm.inttoptr %j : i64 to !llvm.ptr
  %r = llvm.load %q : !llvm.ptr -> !llvm.ptr
  memref.dealloc %m : memref<4xf32>
  %x = llvm.load %r : !llvm.ptr -> f32
  return
}

// CHECK: unproved: {{.*}} [lowered-allocation]
// CHECK: {{^}}unproved:
