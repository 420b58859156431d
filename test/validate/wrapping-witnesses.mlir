// The programs differ only where an index or a counter wraps, which runs do not model. That is no
// error.

// RUN: sed '/NEW$/d' %s > %t.old
// RUN: sed '/OLD$/d; s/SECOND/%y/; s/LARGEST/1073741823/' %s > %t.new
// RUN: %exits(3) bufx-lint --before=%t.old %t.new

// RUN: sed '/OLD$/d; s/SECOND/%x/; s/LARGEST/-1/' %s > %t.new
// RUN: %exits(1) bufx-lint --before=%t.old %t.new | FileCheck %s

// CHECK: witness: call @index
func.func @index(%x: i64, %y: i64) -> index {
  %c0 = arith.constant 0 : index
  %wide = arith.addi %x, %y : i64                 // OLD
  %sum = arith.index_cast %wide : i64 to index    // OLD
  %a = arith.index_cast %x : i64 to index         // NEW
  %b = arith.index_cast SECOND : i64 to index     // NEW
  %sum = arith.addi %a, %b : index                // NEW
  %r = arith.maxsi %sum, %c0 : index
  return %r : index
}

// CHECK: witness: call @counter
func.func @counter(%upper: i32, %last: memref<i32>) {
  %zero = arith.constant 0 : i32
  %step = arith.constant 1073741824 : i32
  scf.for %i = %zero to %upper step %step : i32 {
    memref.store %i, %last[] : memref<i32>          // OLD
    %largest = arith.constant LARGEST : i32         // NEW
    %clamped = arith.minsi %i, %largest : i32       // NEW
    memref.store %clamped, %last[] : memref<i32>    // NEW
  }
  return
}
