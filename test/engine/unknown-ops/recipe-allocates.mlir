// No function runs the recipe's allocation, but some op may.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[unknown-op]

omp.declare_reduction @add : f32 init {
^bb0(%a: f32):
  omp.yield(%a : f32)
} combiner {
^bb0(%a: f32, %b: f32):
  %m = memref.alloc() : memref<4xf32>
  %s = arith.addf %a, %b : f32
  omp.yield(%s : f32)
}
func.func @f(%p: !llvm.ptr) {
  omp.parallel reduction(@add %p -> %q : !llvm.ptr) {
    omp.terminator
  }
  return
}
