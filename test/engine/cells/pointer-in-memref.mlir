// A pointer is not followed through a cell.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[lowered-allocation]

func.func @f(%j: index, %box: memref<?x!ptr.ptr<#ptr.generic_space>>) -> f32 {
  %m = memref.alloc() : memref<4xf32>
  %a = memref.extract_aligned_pointer_as_index %m : memref<4xf32> -> index
  %i = arith.index_cast %a : index to i64
  %q = builtin.unrealized_conversion_cast %i : i64 to !ptr.ptr<#ptr.generic_space>
  memref.store %q, %box[%j] : memref<?x!ptr.ptr<#ptr.generic_space>>
  memref.dealloc %m : memref<4xf32>
  %l = memref.load %box[%j] : memref<?x!ptr.ptr<#ptr.generic_space>>
  %v = ptr.load %l : !ptr.ptr<#ptr.generic_space> -> f32
  return %v : f32
}
