// The counter steps over its bound, and wraps.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f() {
  %lo = arith.constant 8388600 : i24
  %hi = arith.constant 8388607 : i24
  %st = arith.constant 5 : i24
  %z = arith.constant 0 : i24
  %a = memref.alloc() : memref<4xf32>
  scf.for %i = %lo to %hi step %st : i24 {
    %neg = arith.cmpi slt, %i, %z : i24
    scf.if %neg {
      memref.dealloc %a : memref<4xf32>
    }
  }
  memref.dealloc %a : memref<4xf32>
  return
}

// CHECK: error: {{.*}} [double-free]
// CHECK: {{^}}faulty:
