func.func private @ext(!llvm.ptr)
func.func @f(%a: memref<i32>) -> i32 {
  %p = memref.extract_aligned_pointer_as_index %a : memref<i32> -> index
  %i = arith.index_cast %p : index to i64
  %q = llvm.inttoptr %i : i64 to !llvm.ptr
  call @ext(%q) : (!llvm.ptr) -> ()
  %v = memref.load %a[] : memref<i32>
  return %v : i32
}
