// A loop that loses its only store is still what the store left.
// RUN: sed -e '/^ *affine.store/d' -e 's|// NEW: ||' %s | %exits(1) bufx-lint --before=%s - | FileCheck %s
// CHECK: error: {{.*}} [speculation]

func.func @f(%A: memref<16xi32>, %n: index, %v: i32) {
  // NEW: affine.store %v, %A[15] : memref<16xi32>
  affine.for %i = 0 to %n {
    affine.store %v, %A[15] : memref<16xi32>
  }
  return
}
