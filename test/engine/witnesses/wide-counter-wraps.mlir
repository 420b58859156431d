// On the one input that would leak, the loop never ends.
// RUN: not bufx-lint --max-steps=1000000 %s | FileCheck %s

func.func @f(%n: i32) {
  %z = arith.constant 0 : i32
  %two = arith.constant 2 : i32
  %m = memref.alloc() : memref<4xf32>
  %r = scf.while (%i = %z) : (i32) -> i32 {
    %go = arith.cmpi slt, %i, %n : i32
    scf.condition(%go) %i : i32
  } do {
  ^bb0(%i: i32):
    %k = arith.addi %i, %two : i32
    scf.yield %k : i32
  }
  %max = arith.constant 2147483647 : i32
  %ok = arith.cmpi ne, %n, %max : i32
  scf.if %ok { memref.dealloc %m : memref<4xf32> }
  return
}

// CHECK: unproved: {{.*}} [leak]
// CHECK: {{^}}unproved:
