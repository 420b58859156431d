// Only the whole witness reaches the second free, whose line the trace names.

// RUN: %exits(1) bufx-lint %s --reproducer=%t.mlir
// RUN: %run %t.mlir | FileCheck %s

func.func private @next() -> (i1, i32)

func.func @f(%n: index, %x: f32, %a: memref<?x?xi32, strided<[?, 1], offset: ?>>) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %seven = arith.constant 7 : i32
  %b = memref.alloc() : memref<4xf32>
  %first:2 = call @next() : () -> (i1, i32)
  %second:2 = call @next() : () -> (i1, i32)
  %rows = memref.dim %a, %c1 : memref<?x?xi32, strided<[?, 1], offset: ?>>
  %cell = memref.load %a[%c1, %c1] : memref<?x?xi32, strided<[?, 1], offset: ?>>
  %0 = arith.cmpi eq, %n, %c3 : index
  %1 = arith.cmpi eq, %rows, %n : index
  %2 = arith.cmpi eq, %cell, %seven : i32
  %3 = arith.cmpi eq, %second#1, %seven : i32
  %4 = arith.andi %0, %1 : i1
  %5 = arith.andi %2, %3 : i1
  %6 = arith.andi %4, %5 : i1
  %7 = arith.andi %6, %first#0 : i1
  scf.if %7 {
    memref.dealloc %b : memref<4xf32>
  }
  // CHECK: AddressSanitizer: attempting double-free
  // CHECK: in program.f {{.*}}double-free.mlir:[[@LINE+2]]:3
  // CHECK: status {{[1-9]}}
  memref.dealloc %b : memref<4xf32>
  return
}
