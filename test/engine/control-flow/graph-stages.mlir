// What each stage makes of a small function.
// RUN: bufx-lint --dump-graph %s 2>&1 | FileCheck %s

func.func @f(%n: index, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.alloc() : memref<4xf32>
  scf.for %i = %c0 to %n step %c1 {
    %square = arith.mulf %x, %x : f32
    memref.store %square, %a[%c0] : memref<4xf32>
  }
  memref.dealloc %a : memref<4xf32>
  return
}

// CHECK-LABEL: // After Reduce
// CHECK: function 0 "f"
// CHECK: Evaluate({{.*}}) // arith.mulf

// No event depends on the product.
// CHECK-LABEL: // After Slice
// CHECK-NOT: Evaluate(
// CHECK: Use({{.*}} // memref.store
// CHECK-NOT: Evaluate(

// CHECK-LABEL: // After Schedule
// CHECK: [[A:b[0-9]+]] = Allocate(
// CHECK: block {{.*}} loops from
// CHECK: Free([[A]],
// CHECK-NEXT: drop [[A]]
