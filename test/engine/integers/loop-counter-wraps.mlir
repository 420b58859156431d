// Once lowered, this i8 counter goes 0, 100, -56.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f() {
  %lo = arith.constant 0 : i8
  %hi = arith.constant 127 : i8
  %st = arith.constant 100 : i8
  scf.for %i = %lo to %hi step %st : i8 {
    %neg = arith.cmpi slt, %i, %lo : i8
    scf.if %neg {
      %a = memref.alloc() : memref<4xf32>
      memref.dealloc %a : memref<4xf32>
      memref.dealloc %a : memref<4xf32>
    }
  }
  return
}

// CHECK: {{^(faulty|unproved)}}:
