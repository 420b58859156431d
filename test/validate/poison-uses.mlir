// The new program looks at a sum where the old one does not, which is a fault if the sum is poison.
// Without the flag it never is, and all is proved.

// RUN: sed '/NEW$/d; s/FLAGS/overflow<nsw>/' %s > %t.old
// RUN: sed '/OLD$/d; s/FLAGS/overflow<nsw>/' %s > %t.new
// RUN: %exits(3) bufx-lint --format=json --before=%t.old %t.new | grep '"function"' | FileCheck %s
// RUN: sed '/NEW$/d; s/FLAGS//' %s > %t.old
// RUN: sed '/OLD$/d; s/FLAGS//' %s > %t.new
// RUN: bufx-lint --before=%t.old %t.new

// The uses that a pass keeps are paired up.
// RUN: sed '/OLD$/d; s/FLAGS/overflow<nsw>/' %s > %t.old
// RUN: mlir-opt %t.old --convert-scf-to-cf | bufx-lint --before=%t.old -

// CHECK: "further_branch"
func.func @further_branch(%x: i32, %y: i32, %c: i1, %a: memref<i32>, %b: memref<i32>) {
  %s = arith.addi %x, %y FLAGS : i32
  %p = arith.cmpi slt, %s, %y : i32
  scf.if %c {
    scf.if %p {
      memref.store %y, %b[] : memref<i32>
    }
  }
  scf.if %p {                             // NEW
    memref.store %x, %a[] : memref<i32>   // NEW
  } else {                                // NEW
    memref.store %x, %a[] : memref<i32>
  }                                       // NEW
  return
}

// CHECK: "unswitched"
func.func @unswitched(%x: i32, %y: i32, %n: index, %a: memref<?xi32>) {
  %s = arith.addi %x, %y FLAGS : i32
  %p = arith.cmpi slt, %s, %y : i32
  scf.if %p {                             // NEW
  affine.for %i = 0 to %n {
    scf.if %p {                           // OLD
      memref.store %x, %a[%i] : memref<?xi32>
    }
  }
  return
}

// CHECK: "through_memory"
func.func @through_memory(%x: i32, %y: i32, %a: memref<i32>) -> i32 {
  %s = arith.addi %x, %y FLAGS : i32
  memref.store %s, %a[] : memref<i32>
  %t = memref.load %a[] : memref<i32>
  %p = arith.cmpi slt, %t, %y : i32
  %r = arith.select %p, %x, %y : i32      // OLD
  %r = scf.if %p -> i32 { scf.yield %x : i32 } else { scf.yield %y : i32 } // NEW
  return %r : i32
}

// CHECK: "one_successor"
func.func @one_successor(%x: i32, %y: i32) -> i32 {
  %s = arith.addi %x, %y FLAGS : i32
  %p = arith.cmpi slt, %s, %y : i32
  %r = arith.select %p, %x, %y : i32              // OLD
  cf.cond_br %p, ^end(%x : i32), ^end(%y : i32)   // NEW
^end(%r: i32):                                    // NEW
  return %r : i32
}

// CHECK: "divisor"
func.func @divisor(%x: i32, %y: i32, %c: i1) -> i32 {
  %one = arith.constant 1 : i32
  %s = arith.addi %x, %y FLAGS : i32
  %d = arith.maxsi %s, %one : i32
  %q = arith.divsi %x, %d : i32           // NEW
  %r = scf.if %c -> i32 {
    %q = arith.divsi %x, %d : i32         // OLD
    scf.yield %q : i32
  } else {
    scf.yield %x : i32
  }
  return %r : i32
}

// CHECK: "subscript"
func.func @subscript(%x: i8, %y: i8, %c: i1, %a: memref<256xi32>, %b: memref<i32>) {
  %s = arith.addi %x, %y FLAGS : i8
  %i = arith.index_castui %s : i8 to index
  %v = memref.load %a[%i] : memref<256xi32>     // NEW
  scf.if %c {
    %v = memref.load %a[%i] : memref<256xi32>   // OLD
    memref.store %v, %b[] : memref<i32>
  }
  return
}

// CHECK: "conjunction"
func.func @conjunction(%x: i32, %y: i32, %c: i1) -> i1 {
  %false = arith.constant false
  %s = arith.addi %x, %y FLAGS : i32
  %p = arith.cmpi slt, %s, %y : i32
  %r = arith.select %c, %p, %false : i1   // OLD
  %r = arith.andi %c, %p : i1             // NEW
  return %r : i1
}

// CHECK: "minimum"
func.func @minimum(%x: i8, %y: i8, %c: i1) -> index {
  %zero = arith.constant 0 : index
  %all = arith.constant 127 : index
  %s = arith.addi %x, %y FLAGS : i8
  %i = arith.index_cast %s : i8 to index
  %bound = arith.select %c, %all, %zero : index
  %size = arith.maxsi %i, %zero : index
  %r = arith.select %c, %size, %zero : index   // OLD
  %r = arith.minsi %size, %bound : index       // NEW
  return %r : index
}

// CHECK: "equal_loads"
func.func @equal_loads(%x: i32, %y: i32, %a: memref<i32>) -> i32 {
  %s = arith.addi %x, %y FLAGS : i32
  %p = arith.cmpi slt, %s, %y : i32
  %u = memref.load %a[] : memref<i32>
  %v = memref.load %a[] : memref<i32>
  return %u : i32                      // OLD
  %r = arith.select %p, %u, %v : i32   // NEW
  return %r : i32                      // NEW
}

// CHECK: "no_iteration"
func.func @no_iteration(%x: i32, %y: i32, %n: index) -> index {
  %zero = arith.constant 0 : index
  %s = arith.addi %x, %y FLAGS : i32
  %step = arith.index_cast %s : i32 to index
  %r = affine.for %i = 0 to %n iter_args(%sum = %zero) -> index {   // OLD
    %next = arith.addi %sum, %step : index                          // OLD
    affine.yield %next : index                                      // OLD
  }                                                                 // OLD
  %trips = arith.maxsi %n, %zero : index                            // NEW
  %r = arith.muli %step, %trips : index                             // NEW
  return %r : index
}
