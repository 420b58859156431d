// An address passes through a cell that is not followed, and becomes a pointer.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f(%n: index, %i: index) -> f32 {
  %a = memref.alloc() : memref<4xf32>
  %cell = memref.alloca(%n) : memref<?xindex>
  %p = memref.extract_aligned_pointer_as_index %a : memref<4xf32> -> index
  memref.store %p, %cell[%i] : memref<?xindex>
  memref.dealloc %a : memref<4xf32>
  %r = memref.load %cell[%i] : memref<?xindex>
  %q = arith.index_cast %r : index to i64
  %ptr = llvm.inttoptr %q : i64 to !llvm.ptr
  %v = llvm.load %ptr : !llvm.ptr -> f32
  return %v : f32
}

// CHECK: unproved: {{.*}} [lowered-allocation]
// CHECK: {{^}}unproved:
