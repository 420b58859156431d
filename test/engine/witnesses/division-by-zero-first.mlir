// The one input that would leak divides by zero first.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f(%a: i32, %b: i32) -> i32 {
  %z = arith.constant 0 : i32
  %q = arith.divui %a, %b : i32
  %m = memref.alloc() : memref<4xf32>
  %ok = arith.cmpi ne, %b, %z : i32
  scf.if %ok { memref.dealloc %m : memref<4xf32> }
  return %q : i32
}

// CHECK: unproved: {{.*}} [leak]
// CHECK: {{^}}unproved:
