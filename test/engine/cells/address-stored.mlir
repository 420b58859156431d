// A raw pointer cannot be followed: the buffer is neither safe nor leaked.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}} [lowered-allocation]

func.func @f(%slot: !llvm.ptr) -> f32 {
  %a = memref.alloc() : memref<4xf32>
  %i = memref.extract_aligned_pointer_as_index %a : memref<4xf32> -> index
  %n = arith.index_cast %i : index to i64
  %p = llvm.inttoptr %n : i64 to !llvm.ptr
  llvm.store %p, %slot : !llvm.ptr, !llvm.ptr
  memref.dealloc %a : memref<4xf32>
  %q = llvm.load %slot : !llvm.ptr -> !llvm.ptr
  %x = llvm.load %q : !llvm.ptr -> f32
  return %x : f32
}
