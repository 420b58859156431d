// The first value of %x does not fit the width at which later ones wrap.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %big = arith.constant 1000 : i32
  %a = memref.alloc() : memref<4xf32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%x = %big) -> i32 {
    %hit = arith.cmpi eq, %x, %big : i32
    scf.if %hit {
      memref.dealloc %a : memref<4xf32>
    }
    %y = arith.index_cast %x : i32 to index
    %s = arith.addi %y, %c1 : index
    %b = arith.index_cast %s : index to i8
    %e = arith.extsi %b : i8 to i32
    scf.yield %e : i32
  }
  memref.dealloc %a : memref<4xf32>
  return
}

// CHECK: error: {{.*}} [double-free]
// CHECK: {{^}}faulty:
