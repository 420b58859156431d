// The argument that is used may be the one that was freed.
// RUN: bufx-lint %s
// RUN: %exits(3) bufx-lint --args-may-alias %s | FileCheck %s
// CHECK: unproved: {{.*}}[use-after-free]

func.func @f(%arg0: memref<4xi32>, %arg1: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c7_i32 = arith.constant 7 : i32
  memref.dealloc %arg0 : memref<4xi32>
  memref.store %c7_i32, %arg1[%c0] : memref<4xi32>
  return
}
