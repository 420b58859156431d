// The struct takes the address to a function without a body.
// RUN: not bufx-lint %s | FileCheck %s

func.func private @e(!llvm.struct<(i64)>)
func.func @f(%n: index, %p: i1) {
  %m = memref.alloc() : memref<4xf32>
  %a = memref.extract_aligned_pointer_as_index %m : memref<4xf32> -> index
  %i = arith.index_cast %a : index to i64
  %u = llvm.mlir.poison : !llvm.struct<(i64)>
  %w = llvm.insertvalue %i, %u[0] : !llvm.struct<(i64)>
  memref.dealloc %m : memref<4xf32>
  func.call @e(%w) : (!llvm.struct<(i64)>) -> ()
  return
}

// CHECK: unproved: {{.*}} [use-after-free]
// CHECK: {{^}}unproved:
