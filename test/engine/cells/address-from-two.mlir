// q + (p - q) points into the buffer of p.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f() {
  %a = memref.alloc() : memref<4xf32>
  %b = memref.alloc() : memref<4xf32>
  %p = memref.extract_aligned_pointer_as_index %a : memref<4xf32> -> index
  %q = memref.extract_aligned_pointer_as_index %b : memref<4xf32> -> index
  %d = arith.subi %p, %q : index
  %r = arith.addi %q, %d : index
  %j = arith.index_cast %r : index to i64
  %ptr = llvm.inttoptr %j : i64 to !llvm.ptr
  memref.dealloc %a : memref<4xf32>
  %v = llvm.load %ptr : !llvm.ptr -> f32
  memref.dealloc %b : memref<4xf32>
  return
}

// CHECK: {{^(faulty|unproved)}}:
