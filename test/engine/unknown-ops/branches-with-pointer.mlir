// An unregistered branch may pass a pointer on.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[unknown-op]

func.func @f() -> f32 {
  %m = memref.alloc() : memref<4xf32>
  %a = memref.extract_aligned_pointer_as_index %m : memref<4xf32> -> index
  %i = arith.index_cast %a : index to i64
  %p = llvm.inttoptr %i : i64 to !llvm.ptr
  "my.br"(%p)[^next] : (!llvm.ptr) -> ()
^next(%q: !llvm.ptr):
  memref.dealloc %m : memref<4xf32>
  %v = llvm.load %q : !llvm.ptr -> f32
  return %v : f32
}
