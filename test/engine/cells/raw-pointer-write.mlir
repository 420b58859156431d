// A store through a raw pointer may change the cell that it points to.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f() {
  %true = arith.constant true
  %false = arith.constant false
  %flag = memref.alloca() : memref<i1>
  memref.store %true, %flag[] : memref<i1>
  %i = memref.extract_aligned_pointer_as_index %flag : memref<i1> -> index
  %j = arith.index_cast %i : index to i64
  %p = llvm.inttoptr %j : i64 to !llvm.ptr
  llvm.store %false, %p : i1, !llvm.ptr
  %a = memref.alloc() : memref<4xf32>
  %v = memref.load %flag[] : memref<i1>
  scf.if %v {
    memref.dealloc %a : memref<4xf32>
  }
  return
}

// CHECK: {{^(faulty|unproved)}}:
