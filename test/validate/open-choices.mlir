// The two programs differ only where the old one breaks a promise or leaves a choice open. That is
// no error.

// RUN: sed '/NEW$/d' %s > %t.old
// RUN: sed '/OLD$/d' %s > %t.new
// RUN: %exits(3) bufx-lint --args-may-alias --before=%t.old %t.new

// A difference that needs no such input still is one.
// RUN: sed '/OLD$/d; /KEEP/d' %s > %t.new
// RUN: %exits(1) bufx-lint --args-may-alias --format=json --before=%t.old %t.new \
// RUN:   | grep -A2 '"severity": "error"' | FileCheck %s

memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]>
func.func private @visit(index, index)
func.func private @show(memref<2xi32>)

// CHECK: "equal_sizes"
func.func @equal_sizes(%a: memref<?xf32>, %b: memref<?xf32>) {
  linalg.copy ins(%a : memref<?xf32>) outs(%b : memref<?xf32>)   // OLD
  memref.copy %a, %b : memref<?xf32> to memref<?xf32>            // KEEP NEW
  return
}

// CHECK: "distinct"
func.func @distinct(%x: memref<f32>, %y: memref<f32>, %v: f32) -> f32 {
  %a, %b = memref.distinct_objects %x, %y : memref<f32>, memref<f32>
  %r = memref.load %a[] : memref<f32>       // NEW
  memref.store %v, %b[] : memref<f32>       // KEEP NEW
  memref.store %v, %b[] : memref<f32>       // OLD
  %r = memref.load %a[] : memref<f32>       // OLD
  return %r : f32
}

// CHECK: "parallel_calls"
func.func @parallel_calls() {
  scf.forall (%i, %j) in (2, 2) {                     // OLD
    func.call @visit(%i, %j) : (index, index) -> ()   // OLD
  scf.forall (%j, %i) in (2, 2) {                     // NEW
    func.call @visit(%i, %j) : (index, index) -> ()   // KEEP NEW
  }
  return
}

// CHECK: "copied_constant"
func.func @copied_constant() {
  %table = memref.get_global @table : memref<2xi32>
  call @show(%table) : (memref<2xi32>) -> ()                    // OLD
  %copy = memref.alloca() : memref<2xi32>                       // NEW
  memref.copy %table, %copy : memref<2xi32> to memref<2xi32>    // KEEP NEW
  call @show(%copy) : (memref<2xi32>) -> ()                     // NEW
  return
}

// CHECK: "wrapped_index"
func.func @wrapped_index(%x: index, %out: memref<index>) {
  %quarter = arith.constant 0x4000000000000000 : index
  %half = arith.constant -0x8000000000000000 : index
  %part = arith.muli %x, %quarter : index
  %r = arith.addi %part, %part : index      // OLD
  memref.store %r, %out[] : memref<index>   // OLD
  %r = arith.muli %x, %half : index         // NEW
  memref.store %r, %out[] : memref<index>   // KEEP NEW
  return
}
