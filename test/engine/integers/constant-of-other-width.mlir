// As an i8 the constant is zero.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[leak]

func.func @f() {
  %m = memref.alloc() : memref<4xf32>
  %k = llvm.mlir.constant(256 : i64) : i8
  %z = arith.constant 0 : i8
  %c = arith.cmpi ne, %k, %z : i8
  scf.if %c {
    memref.dealloc %m : memref<4xf32>
  }
  return
}
