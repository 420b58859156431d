// The gather follows a vector of pointers to a freed buffer.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f(%n: index, %p: i1) {
  %m = memref.alloc() : memref<4xf32>
  %a = memref.extract_aligned_pointer_as_index %m : memref<4xf32> -> index
  %i = arith.index_cast %a : index to i64
  %b = vector.broadcast %i : i64 to vector<2xi64>
  %w = llvm.inttoptr %b : vector<2xi64> to vector<2x!llvm.ptr>
  %k = arith.constant dense<true> : vector<2xi1>
  memref.dealloc %m : memref<4xf32>
  %x = llvm.intr.masked.gather %w, %k {alignment = 4 : i32} : (vector<2x!llvm.ptr>, vector<2xi1>) -> vector<2xf32>
  return
}

// CHECK: unproved: {{.*}} [use-after-free]
// CHECK: {{^}}unproved:
