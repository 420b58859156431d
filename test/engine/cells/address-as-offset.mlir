// The address is the offset, not the base.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f(%n: index, %p: i1) {
  %m = memref.alloc() : memref<4xf32>
  %a = memref.extract_aligned_pointer_as_index %m : memref<4xf32> -> index
  %i = arith.index_cast %a : index to i64
  %q = llvm.mlir.zero : !llvm.ptr
  %r = llvm.getelementptr %q[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  memref.dealloc %m : memref<4xf32>
  %x = llvm.load %r : !llvm.ptr -> f32
  return
}

// CHECK: unproved: {{.*}} [use-after-free]
// CHECK: {{^}}unproved:
