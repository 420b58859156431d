// The result of the reduction points to the freed buffer.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f(%n: index, %p: i1, %u: !llvm.ptr) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.alloc() : memref<4xf32>
  %a = memref.extract_aligned_pointer_as_index %m : memref<4xf32> -> index
  %i = arith.index_cast %a : index to i64
  %q = llvm.inttoptr %i : i64 to !llvm.ptr
  %r = scf.parallel (%j) = (%c0) to (%c1) step (%c1) init(%u) -> !llvm.ptr {
    scf.reduce(%q : !llvm.ptr) {
    ^bb0(%aa: !llvm.ptr, %b: !llvm.ptr):
      scf.reduce.return %b : !llvm.ptr
    }
  }
  memref.dealloc %m : memref<4xf32>
  %x = llvm.load %r : !llvm.ptr -> f32
  return
}

// CHECK: unproved: {{.*}} [unknown-op]
// CHECK: {{^}}unproved:
