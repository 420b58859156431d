// A region without a model follows a pointer to a freed buffer.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f() {
  %a = memref.alloc() : memref<4xf32>
  %p = memref.extract_aligned_pointer_as_index %a : memref<4xf32> -> index
  %q = arith.index_cast %p : index to i64
  %ptr = llvm.inttoptr %q : i64 to !llvm.ptr
  %z = arith.constant 0.0 : f32
  memref.dealloc %a : memref<4xf32>
  omp.task {
    llvm.store %z, %ptr : f32, !llvm.ptr
    omp.terminator
  }
  return
}

// CHECK: unproved: {{.*}} [unknown-op]
// CHECK: {{^}}unproved:
