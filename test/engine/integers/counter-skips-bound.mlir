// The counter stays even and wraps, so the frees are never reached.
// RUN: not bufx-lint --max-steps=1000000 %s | FileCheck %s

func.func @f(%m: memref<4xf32>) {
  %z = arith.constant 0 : i8
  %two = arith.constant 2 : i8
  %hi = arith.constant 127 : i8
  %r = scf.while (%i = %z) : (i8) -> i8 {
    %go = arith.cmpi slt, %i, %hi : i8
    scf.condition(%go) %i : i8
  } do {
  ^bb0(%j: i8):
    %n = arith.addi %j, %two : i8
    scf.yield %n : i8
  }
  %a = memref.alloc() : memref<4xf32>
  memref.dealloc %a : memref<4xf32>
  memref.dealloc %a : memref<4xf32>
  return
}

// CHECK: unproved: {{.*}} [double-free]
// CHECK: {{^}}unproved:
