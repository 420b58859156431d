// The array holds a pointer to a stack buffer.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f(%n: index, %p: i1) -> !llvm.array<1 x ptr> {
  %m = memref.alloc() : memref<4xf32>
  memref.dealloc %m : memref<4xf32>
  %s = memref.alloca() : memref<4xf32>
  %a = memref.extract_aligned_pointer_as_index %s : memref<4xf32> -> index
  %i = arith.index_cast %a : index to i64
  %q = llvm.inttoptr %i : i64 to !llvm.ptr
  %u = llvm.mlir.poison : !llvm.array<1 x ptr>
  %w = llvm.insertvalue %q, %u[0] : !llvm.array<1 x ptr>
  return %w : !llvm.array<1 x ptr>
}

// CHECK: unproved: {{.*}} [lowered-allocation]
// CHECK: {{^}}unproved:
