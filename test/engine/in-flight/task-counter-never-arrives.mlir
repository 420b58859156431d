// The task's counter is too narrow to reach its bound.
// RUN: not bufx-lint --max-steps=1000000 %s | FileCheck %s

func.func @f() {
  %z = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %n = arith.constant 200 : i32
  %m = memref.alloc() : memref<4xf32>
  %t = async.execute {
    %r = scf.while (%i = %z) : (i8) -> i8 {
      %w = arith.extsi %i : i8 to i32
      %go = arith.cmpi slt, %w, %n : i32
      scf.condition(%go) %i : i8
    } do {
    ^bb0(%i: i8):
      %k = arith.addi %i, %one : i8
      scf.yield %k : i8
    }
    async.yield
  }
  memref.dealloc %m : memref<4xf32>
  memref.dealloc %m : memref<4xf32>
  return
}

// CHECK: unproved: {{.*}} [limit]
// CHECK: {{^}}unproved:
