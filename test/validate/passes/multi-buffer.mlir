// RUN: split-file %s %t
// DEFINE: %{rotate} = mlir-opt --transform-preload-library=transform-library-paths=%t/script.mlir \
// DEFINE:   --transform-interpreter
// RUN: %{rotate} %t/refilled.mlir | bufx-lint --before=%t/refilled.mlir - | FileCheck %s
// CHECK: proved: behaves as before

// RUN: %{rotate} %t/carried.mlir | %exits(1) bufx-lint --before=%t/carried.mlir - \
// RUN:   | FileCheck %s --check-prefix=CARRIED
// CARRIED: error: %arg1[1] ends as a value from uninitialized memory {{.*}} [contents]
// CARRIED: witness: call @f with %arg2 = 2

//--- script.mlir
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %allocs = transform.structured.match ops{["memref.alloc"]} in %root
        : (!transform.any_op) -> !transform.op<"memref.alloc">
    %rotated = transform.memref.multibuffer %allocs {factor = 5 : i64, skip_analysis}
        : (!transform.op<"memref.alloc">) -> !transform.any_op
    transform.yield
  }
}

//--- refilled.mlir
func.func @f(%A: memref<?xi32>, %B: memref<?xi32>, %n: index) {
  %t = memref.alloc() : memref<1xi32>
  affine.for %i = 0 to %n {
    %v = affine.load %A[%i] : memref<?xi32>
    affine.store %v, %t[0] : memref<1xi32>
    %w = affine.load %t[0] : memref<1xi32>
    affine.store %w, %B[%i] : memref<?xi32>
  }
  memref.dealloc %t : memref<1xi32>
  return
}

//--- carried.mlir
func.func @f(%A: memref<?xi32>, %B: memref<?xi32>, %n: index) {
  %t = memref.alloc() : memref<1xi32>
  affine.for %i = 0 to %n {
    affine.if affine_set<(d0) : (d0 - 1 >= 0)>(%i) {
      %w = affine.load %t[0] : memref<1xi32>
      affine.store %w, %B[%i] : memref<?xi32>
    }
    %v = affine.load %A[%i] : memref<?xi32>
    affine.store %v, %t[0] : memref<1xi32>
  }
  memref.dealloc %t : memref<1xi32>
  return
}
