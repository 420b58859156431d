// A value of an unregistered type may lead to the freed buffer.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[use-after-free]

func.func private @read(!my.ptr)
func.func @f() {
  %m = memref.alloc() : memref<4xf32>
  %a = memref.extract_aligned_pointer_as_index %m : memref<4xf32> -> index
  %i = arith.index_cast %a : index to i64
  %p = llvm.inttoptr %i : i64 to !llvm.ptr
  %q = builtin.unrealized_conversion_cast %p : !llvm.ptr to !my.ptr
  memref.dealloc %m : memref<4xf32>
  call @read(%q) : (!my.ptr) -> ()
  return
}
