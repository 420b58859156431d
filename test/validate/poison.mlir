// The old program uses %old where the new one uses %new, which is the same number unless it is
// poison. With constant shifts, lanes and seeds and no flags nothing is, and all is proved.

// RUN: sed 's/PICK/%%old/; s/AMOUNT/%%y/; s/FLAGS/overflow<nsw>/; s/LANE/%%i/; s/SEED/ub.poison/' \
// RUN:   %s > %t.old
// RUN: sed 's/PICK/%%new/; s/AMOUNT/%%y/; s/FLAGS/overflow<nsw>/; s/LANE/%%i/; s/SEED/ub.poison/' \
// RUN:   %s > %t.new
// RUN: %exits(3) bufx-lint --format=json --before=%t.old %t.new | grep '"function"' | FileCheck %s
// RUN: sed 's/PICK/%%old/; s/AMOUNT/%%one/; s/FLAGS//; s/LANE/1/; s/SEED/arith.constant 7/' \
// RUN:   %s > %t.old
// RUN: sed 's/PICK/%%new/; s/AMOUNT/%%one/; s/FLAGS//; s/LANE/1/; s/SEED/arith.constant 7/' \
// RUN:   %s > %t.new
// RUN: bufx-lint --before=%t.old %t.new

// CHECK: "difference"
func.func @difference(%x: i32, %y: i32) -> (i32, i32) {
  %one = arith.constant 1 : i32
  %old = arith.constant 0 : i32
  %s = arith.shli %x, AMOUNT : i32
  %new = arith.subi %s, %s : i32
  return %s, PICK : i32, i32
}

// CHECK: "times_zero"
func.func @times_zero(%x: i32) -> (i32, i32) {
  %old = arith.constant 0 : i32
  %s = arith.addi %x, %x FLAGS : i32
  %new = arith.muli %s, %old : i32
  return %s, PICK : i32, i32
}

// CHECK: "through_memory"
func.func @through_memory(%a: memref<i32>, %y: i32) -> i32 {
  %one = arith.constant 1 : i32
  %old = arith.constant 0 : i32
  %x = memref.load %a[] : memref<i32>
  %s = arith.shrui %x, AMOUNT : i32
  memref.store %s, %a[] : memref<i32>
  %t = memref.load %a[] : memref<i32>
  %new = arith.subi %s, %t : i32
  return PICK : i32
}

// CHECK: "choice"
func.func @choice(%old: i32, %y: i32) -> (i32, i32) {
  %one = arith.constant 1 : i32
  %s = arith.shli %old, AMOUNT : i32
  %p = arith.cmpi slt, %s, %one : i32
  %new = arith.select %p, %old, %old : i32
  return %s, PICK : i32, i32
}

// CHECK: "by_cases"
func.func @by_cases(%x: index, %y: index) -> (index, index) {
  %one = arith.constant 1 : index
  %old = arith.constant 0 : index
  %s = arith.shli %x, AMOUNT : index
  %low = arith.minsi %s, %old : index
  %high = arith.maxsi %s, %old : index
  %sum = arith.addi %low, %high : index
  %new = arith.subi %sum, %s : index
  return %s, PICK : index, index
}

// CHECK: "branch"
func.func @branch(%x: i32, %y: i32, %old: i1, %a: memref<i32>) -> i32 {
  %one = arith.constant 1 : i32
  %s = arith.shli %x, AMOUNT : i32
  %new = arith.cmpi slt, %s, %one : i32
  scf.if PICK {
    memref.store %one, %a[] : memref<i32>
  } else {
    memref.store %one, %a[] : memref<i32>
  }
  return %s : i32
}

// CHECK: "lane"
func.func @lane(%v: vector<4xi32>, %i: index) -> (i32, i32) {
  %old = arith.constant 0 : i32
  %s = vector.extract %v[LANE] : i32 from vector<4xi32>
  %new = arith.subi %s, %s : i32
  return %s, PICK : i32, i32
}

// CHECK: "inserted_lane"
func.func @inserted_lane(%v: vector<4xi32>, %x: i32, %i: index) -> (i32, i32) {
  %old = arith.constant 0 : i32
  %w = vector.insert %x, %v[LANE] : i32 into vector<4xi32>
  %s = vector.extract %w[0] : i32 from vector<4xi32>
  %new = arith.muli %s, %old : i32
  return %s, PICK : i32, i32
}

// CHECK: "spelled_out"
func.func @spelled_out() -> i32 {
  %old = arith.constant 0 : i32
  %s = SEED : i32
  %new = arith.muli %s, %old : i32
  return PICK : i32
}
