// A witness cannot count the calls of a function that is also a value.
// RUN: not bufx-lint %s | FileCheck %s

func.func private @coin() -> i1
func.func @f() {
  %p = func.constant @coin : () -> i1
  %a = func.call_indirect %p() : () -> i1
  %b = func.call @coin() : () -> i1
  %m = memref.alloc() : memref<4xf32>
  scf.if %b { memref.dealloc %m : memref<4xf32> }
  memref.dealloc %m : memref<4xf32>
  return
}

// CHECK: unproved: {{.*}} [double-free]
// CHECK: {{^}}unproved:
