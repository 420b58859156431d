// No function runs the recipe's allocation, but some op may.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[unknown-op]

acc.private.recipe @p : memref<4xf32> init {
^bb0(%a: memref<4xf32>):
  %m = memref.alloc() : memref<4xf32>
  acc.yield %m : memref<4xf32>
}
func.func @f(%a: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %p = acc.private varPtr(%a : memref<4xf32>) recipe(@p) -> memref<4xf32>
  acc.parallel private(%p : memref<4xf32>) {
    memref.store %zero, %p[%c0] : memref<4xf32>
    acc.yield
  }
  return
}
