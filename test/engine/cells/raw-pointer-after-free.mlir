// A raw pointer into a freed buffer is followed through pointer arithmetic.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f() -> f32 {
  %a = memref.alloc() : memref<4xf32>
  %p = memref.extract_aligned_pointer_as_index %a : memref<4xf32> -> index
  %j = arith.index_cast %p : index to i64
  %ptr = llvm.inttoptr %j : i64 to !llvm.ptr
  %g = llvm.getelementptr %ptr[1] : (!llvm.ptr) -> !llvm.ptr, f32
  memref.dealloc %a : memref<4xf32>
  %v = llvm.load %g : !llvm.ptr -> f32
  return %v : f32
}

// CHECK: {{^(faulty|unproved)}}:
