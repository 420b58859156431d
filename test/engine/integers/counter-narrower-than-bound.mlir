// The counter never reaches its bound, so the frees are never reached.
// RUN: bufx-lint --max-steps=1000000 %s | FileCheck %s

func.func @f() {
  %z = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %n = arith.constant 200 : i32
  %m = memref.alloc() : memref<4xf32>
  cf.br ^h(%z : i8)
^h(%i: i8):
  %w = arith.extsi %i : i8 to i32
  %go = arith.cmpi slt, %w, %n : i32
  cf.cond_br %go, ^b, ^x
^b:
  %k = arith.addi %i, %one : i8
  cf.br ^h(%k : i8)
^x:
  memref.dealloc %m : memref<4xf32>
  memref.dealloc %m : memref<4xf32>
  return
}

// CHECK: {{^}}proved:
