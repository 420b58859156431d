// An unregistered op may free a pointer, so this is no certain leak.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[lowered-allocation]

func.func @f() {
  %m = memref.alloc() : memref<4xf32>
  %a = memref.extract_aligned_pointer_as_index %m : memref<4xf32> -> index
  %i = arith.index_cast %a : index to i64
  %p = llvm.inttoptr %i : i64 to !llvm.ptr
  "rt.free"(%p) : (!llvm.ptr) -> ()
  return
}
