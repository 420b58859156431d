// Loads may be merged amid code that value flow cannot follow, but not across a store that may
// touch their cell.

// RUN: sed '/STORE$/d' %s > %t.old
// RUN: mlir-opt %t.old --cse --loop-invariant-code-motion | bufx-lint --before=%t.old -
// RUN: sed 's/%%x, %%y/%%x, %%x/' %s > %t.new
// RUN: %exits(1) bufx-lint --format=json --before=%s %t.new | grep '"function"' | FileCheck %s

// CHECK-DAG: "in_while"
func.func @in_while(%a: memref<?xf32>, %n: index, %k: index, %v: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = scf.while (%i = %c0) : (index) -> index {
    %more = arith.cmpi slt, %i, %n : index
    scf.condition(%more) %i : index
  } do {
  ^body(%i: index):
    %x = memref.load %a[%i] : memref<?xf32>
    memref.store %v, %a[%k] : memref<?xf32> // STORE
    %y = memref.load %a[%i] : memref<?xf32>
    %sum = arith.addf %x, %y : f32
    memref.store %sum, %a[%i] : memref<?xf32>
    %next = arith.addi %i, %c1 : index
    scf.yield %next : index
  }
  return
}

// CHECK-DAG: "symbolic_step"
func.func @symbolic_step(%a: memref<?xf32>, %n: index, %step: index, %v: f32) {
  %c0 = arith.constant 0 : index
  %x = memref.load %a[%c0] : memref<?xf32>
  scf.for %i = %c0 to %n step %step {
    memref.store %v, %a[%i] : memref<?xf32> // STORE
  }
  %y = memref.load %a[%c0] : memref<?xf32>
  %sum = arith.addf %x, %y : f32
  scf.for %i = %c0 to %n step %step {
    memref.store %sum, %a[%i] : memref<?xf32>
  }
  return
}
