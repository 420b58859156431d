// A function that is cast to another type still frees its argument.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[unknown-op]

func.func private @release(%m: memref<4xf32>) {
  memref.dealloc %m : memref<4xf32>
  return
}
func.func @f() {
  %m = memref.alloc() : memref<4xf32>
  %f = constant @release : (memref<4xf32>) -> ()
  %g = builtin.unrealized_conversion_cast %f : (memref<4xf32>) -> () to (memref<?xf32>) -> ()
  %d = memref.cast %m : memref<4xf32> to memref<?xf32>
  call_indirect %g(%d) : (memref<?xf32>) -> ()
  memref.dealloc %m : memref<4xf32>
  return
}
