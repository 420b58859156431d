// An address passes through a cell of data, and becomes a pointer.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f() -> f32 {
  %a = memref.alloc() : memref<4xf32>
  %cell = memref.alloca() : memref<i64>
  %p = memref.extract_aligned_pointer_as_index %a : memref<4xf32> -> index
  %q = arith.index_cast %p : index to i64
  memref.store %q, %cell[] : memref<i64>
  memref.dealloc %a : memref<4xf32>
  %r = memref.load %cell[] : memref<i64>
  %ptr = llvm.inttoptr %r : i64 to !llvm.ptr
  %v = llvm.load %ptr : !llvm.ptr -> f32
  return %v : f32
}

// CHECK: unproved: {{.*}} [lowered-allocation]
// CHECK: {{^}}unproved:
