// A buffer goes back to the allocator that it came from.
// RUN: bufx-lint --fix --config=%S/Inputs/pools.yaml --split-input-file %s -o - \
// RUN:   | grep -v '^ *//' | FileCheck %s

// CHECK-LABEL: @mismatched
// CHECK-NEXT: gpu.alloc
// CHECK-NEXT: gpu.dealloc %a
// CHECK-NEXT: return
func.func @mismatched() {
  %a = gpu.alloc () : memref<4xf32>
  memref.dealloc %a : memref<4xf32>
  return
}

// -----

// CHECK-LABEL: @either
// CHECK:      scf.if %device {
// CHECK-NEXT:   gpu.dealloc %m
// CHECK:      %[[HOST:.*]] = arith.xori %device
// CHECK-NEXT: scf.if %[[HOST]] {
// CHECK-NEXT:   memref.dealloc %m
func.func @either(%device: i1) {
  %m = scf.if %device -> memref<4xf32> {
    %d = gpu.alloc () : memref<4xf32>
    scf.yield %d : memref<4xf32>
  } else {
    %h = memref.alloc() : memref<4xf32>
    scf.yield %h : memref<4xf32>
  }
  gpu.dealloc %m : memref<4xf32>
  return
}

// -----

// CHECK-LABEL: @modelled_op
// CHECK:      %b = "pool.get"
// CHECK-NEXT: "pool.put"(%b) {bank = 1 : i64} : (memref<8xf32>) -> ()
func.func @modelled_op() {
  %a = "pool.get"() : () -> memref<4xf32>
  "pool.put"(%a) {bank = 1} : (memref<4xf32>) -> ()
  %b = "pool.get"() : () -> memref<8xf32>
  return
}

// -----

// CHECK-LABEL: @modelled_function
// CHECK-NEXT: @acquire
// CHECK-NEXT: func.call @release(%a) : (memref<4xf32>) -> ()
func.func private @acquire() -> memref<4xf32>
func.func private @release(memref<4xf32>)
func.func @modelled_function() {
  %a = func.call @acquire() : () -> memref<4xf32>
  return
}
