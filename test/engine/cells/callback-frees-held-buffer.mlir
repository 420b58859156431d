// A bodiless function may call back to free what a global holds.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[unknown-buffer]

memref.global "private" @g : memref<memref<4xi32>> = uninitialized
func.func private @ext(() -> ())
func.func private @cb() {
  %0 = memref.get_global @g : memref<memref<4xi32>>
  %1 = memref.load %0[] : memref<memref<4xi32>>
  memref.dealloc %1 : memref<4xi32>
  return
}
func.func @f() {
  %c0 = arith.constant 0 : index
  %c7_i32 = arith.constant 7 : i32
  %0 = memref.get_global @g : memref<memref<4xi32>>
  %alloc = memref.alloc() : memref<4xi32>
  memref.store %alloc, %0[] : memref<memref<4xi32>>
  %f = constant @cb : () -> ()
  call @ext(%f) : (() -> ()) -> ()
  memref.store %c7_i32, %alloc[%c0] : memref<4xi32>
  return
}
