// The arena keeps the functions from being run, so one cell is evaluated along its flow. A negative
// %size breaks a promise there too, and is no witness.

// RUN: sed 's/RESULT/%%size/' %s > %t.old
// RUN: sed 's/RESULT/%clamped/' %s > %t.clean
// RUN: sed '/PROMISE$/d' %t.clean > %t.faulty
// RUN: %exits(3) bufx-lint --before=%t.old %t.clean
// RUN: sed '/PROMISE$/d' %t.old | %exits(1) bufx-lint --before=- %t.faulty

func.func @f(%cell: memref<i32>, %out: memref<i8>, %x: i32) {
  %c0 = arith.constant 0 : index
  %bytes = memref.alloca() : memref<8xi8>
  %words = memref.view %bytes[%c0][] : memref<8xi8> to memref<2xi32>
  memref.store %x, %words[%c0] : memref<2xi32>
  %byte = memref.load %bytes[%c0] : memref<8xi8>
  memref.store %byte, %out[] : memref<i8>

  %size = memref.load %cell[] : memref<i32>
  %n = arith.index_cast %size : i32 to index
  %buffer = memref.alloca(%n) : memref<?xi32> // PROMISE
  %zero = arith.constant 0 : i32
  %clamped = arith.maxsi %size, %zero : i32
  %total = arith.addi RESULT, %x : i32
  memref.store %total, %cell[] : memref<i32>
  return
}
