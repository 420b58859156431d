// A fresh byte of an arena has one value, under whichever type it is read.

// RUN: sed 's/RESULT/%x/' %s > %t.old
// RUN: sed 's/RESULT/%copy/' %s > %t.clean
// RUN: sed 's/RESULT/%zero/' %s > %t.faulty
// RUN: %exits(3) bufx-lint --before=%t.old %t.clean
// RUN: %exits(1) bufx-lint --before=%t.old %t.faulty | FileCheck %s

// CHECK: error: {{.*}} [contents]

func.func @f(%out: memref<i8>, %x: i8) {
  %c0 = arith.constant 0 : index
  %bytes = memref.alloca() : memref<8xi8>
  %words = memref.view %bytes[%c0][] : memref<8xi8> to memref<2xi32>
  %byte = memref.load %bytes[%c0] : memref<8xi8>
  %word = memref.load %words[%c0] : memref<2xi32>
  %low = arith.trunci %word : i32 to i8
  %zero = arith.xori %byte, %low : i8
  %copy = arith.xori %zero, %x : i8
  memref.store RESULT, %out[] : memref<i8>
  return
}
