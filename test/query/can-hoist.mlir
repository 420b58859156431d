// RUN: bufx-query %s | FileCheck %s --match-full-lines

// CHECK:      @loads: hoist odd to inner: yes
// CHECK-NEXT: @loads: hoist odd to outer: yes
// CHECK-NEXT: @loads: highest odd: outer
// CHECK-NEXT: @loads: hoist even to inner: no clobber store
// CHECK-NEXT: @loads: highest even: even
// CHECK-NEXT: @loads: hoist row to inner: yes
// CHECK-NEXT: @loads: hoist row to outer: no invariance outer
// CHECK-NEXT: @loads: highest row: inner
// CHECK-NEXT: @loads: hoist sized to inner: yes
// CHECK-NEXT: @loads: hoist sized to outer: no speculation outer
// CHECK-NEXT: @loads: hoist sum to inner: no dominance odd
// CHECK-NEXT: @loads: hoist sum to store: unknown unsupported store
func.func @loads(%A: memref<16xi32>, %B: memref<?xi32>, %n: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to 8 {
      %odd = affine.load %A[3] {id = "odd", hoist = ["inner", "outer"], highest} : memref<16xi32>
      %even = affine.load %A[4] {id = "even", hoist = ["inner"], highest} : memref<16xi32>
      %row = affine.load %B[%i] {id = "row", hoist = ["inner", "outer"], highest} : memref<?xi32>
      %sized = affine.load %B[0] {id = "sized", hoist = ["inner", "outer"]} : memref<?xi32>
      %sum = arith.addi %odd, %even {id = "sum", hoist = ["inner", "store"]} : i32
      affine.store %sum, %A[%j * 2] {id = "store"} : memref<16xi32>
    } {id = "inner"}
  } {id = "outer"}
  return
}

// CHECK-NEXT: @allocations: hoist scratch to inner: yes with free
// CHECK-NEXT: @allocations: hoist scratch to parallel: no race parallel
func.func @allocations(%x: i32) {
  affine.parallel (%i) = (0) to (4) {
    affine.for %j = 0 to 8 {
      %t = memref.alloc() {id = "scratch", hoist = ["inner", "parallel"]} : memref<i32>
      affine.store %x, %t[] : memref<i32>
      memref.dealloc %t {id = "free"} : memref<i32>
    } {id = "inner"}
  } {id = "parallel"}
  return
}

// The loop is empty whenever the buffer is gone, but the load would not be.
// CHECK-NEXT: @freed: hoist load to loop: unknown speculation free
func.func @freed(%A: memref<i32>, %n: index) {
  affine.if affine_set<()[s0] : (-s0 >= 0)>()[%n] {
    memref.dealloc %A {id = "free"} : memref<i32>
  }
  affine.for %i = 0 to %n {
    %v = affine.load %A[] {id = "load", hoist = ["loop"]} : memref<i32>
  } {id = "loop"}
  return
}

// Callers may pass one buffer twice.
// CHECK-NEXT: @called: hoist load to loop: no clobber store
// CHECK-NEXT: @opaque: hoist load to loop: unknown clobber my.op
func.func private @called(%A: memref<i32>, %B: memref<i32>) {
  affine.for %i = 0 to 4 {
    %v = affine.load %A[] {id = "load", hoist = ["loop"]} : memref<i32>
    affine.store %v, %B[] {id = "store"} : memref<i32>
  } {id = "loop"}
  return
}

func.func @opaque(%A: memref<i32>) {
  affine.for %i = 0 to 4 {
    %v = affine.load %A[] {id = "load", hoist = ["loop"]} : memref<i32>
    "my.op"() : () -> ()
  } {id = "loop"}
  return
}

// A copy stays below the symbols of its region, and below the writes to it.
// CHECK-NEXT: @copies: copy ofSymbol: inner
// CHECK-NEXT: @copies: copy untouched: outer
// CHECK-NEXT: @copies: copy overwritten: inner
func.func @copies(%A: memref<16xi32>, %I: memref<4xindex>, %x: i32) {
  affine.for %i = 0 to 4 {
    %base = affine.load %I[%i] : memref<4xindex>
    affine.store %x, %A[%i] : memref<16xi32>
    affine.for %j = 0 to 4 {
      %a = memref.subview %A[%base] [4] [1] {id = "ofSymbol", copy} : memref<16xi32> to memref<4xi32, strided<[1], offset: ?>>
      %b = memref.subview %A[4] [4] [1] {id = "untouched", copy} : memref<16xi32> to memref<4xi32, strided<[1], offset: 4>>
      %c = memref.subview %A[3] [4] [1] {id = "overwritten", copy} : memref<16xi32> to memref<4xi32, strided<[1], offset: 3>>
    } {id = "inner"}
  } {id = "outer"}
  return
}
