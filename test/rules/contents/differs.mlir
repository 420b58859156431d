// A cell, a result or a call differs.

// RUN: split-file %s %t
// RUN: %exits(1) bufx-lint --before=%t/old.mlir %t/new.mlir > %t/out
// RUN: FileCheck %s --input-file=%t/out --implicit-check-not=error: \
// RUN:   --implicit-check-not=unproved:

// CHECK: error: %B[15] ends as a value from uninitialized memory{{.*}}[contents]
// CHECK: old.mlir:{{.*}} note: the old program writes it last here
// CHECK: witness: call @unfilled with %n = 16
// CHECK: error: %A[2] ends as{{.*}}[contents]
// CHECK: note: the new program never writes it
// CHECK: error: result 0 ends as{{.*}}[contents]
// CHECK: error: a call has another{{.*}}[contents]
// CHECK: error: {{.*}}
// CHECK: error: %A[{{.*}}[contents]
// CHECK: error: result 0 ends as true instead of false{{.*}}[contents]
// CHECK: %x = 127

//--- old.mlir
func.func private @log(i32)
func.func private @fill(memref<16xi32>)

func.func @unfilled(%A: memref<?xi32>, %B: memref<16xi32>, %n: index) {
  affine.for %i = 0 to min affine_map<()[s0] -> (s0, 16)>()[%n] {
    %v = affine.load %A[%i] : memref<?xi32>
    affine.store %v, %B[%i] : memref<16xi32>
  }
  return
}

func.func @lost_store(%A: memref<16xi32>, %x: i32) {
  affine.store %x, %A[2] : memref<16xi32>
  return
}

func.func @float_order(%A: memref<?xf32>, %x: f32, %n: index) -> f32 {
  %r = affine.for %i = 0 to %n iter_args(%a = %x) -> f32 {
    %v = affine.load %A[%i] : memref<?xf32>
    %s = arith.mulf %a, %v : f32
    affine.yield %s : f32
  }
  return %r : f32
}

func.func @calls_swapped(%x: i32, %y: i32) {
  func.call @log(%x) : (i32) -> ()
  func.call @log(%y) : (i32) -> ()
  return
}

func.func @store_after_call(%A: memref<16xi32>, %x: i32) {
  affine.store %x, %A[2] : memref<16xi32>
  func.call @fill(%A) : (memref<16xi32>) -> ()
  return
}

func.func @data_subscript(%A: memref<16xi32>, %I: memref<?xindex>, %x: i32, %n: index) {
  affine.for %i = 0 to %n {
    %k = affine.load %I[%i] : memref<?xindex>
    %v = memref.load %A[%k] : memref<16xi32>
    %s = arith.addi %v, %x : i32
    memref.store %s, %A[%k] : memref<16xi32>
  }
  return
}

func.func @narrow_wraps(%x: i8) -> i1 {
  %c = arith.constant 1 : i8
  %y = arith.addi %x, %c : i8
  %r = arith.cmpi sgt, %y, %x : i8
  return %r : i1
}

//--- new.mlir
func.func private @log(i32)
func.func private @fill(memref<16xi32>)

func.func @unfilled(%A: memref<?xi32>, %B: memref<16xi32>, %n: index) {
  %t = memref.alloca() : memref<16xi32>
  affine.for %i = 0 to min affine_map<()[s0] -> (s0, 15)>()[%n] {
    %v = affine.load %A[%i] : memref<?xi32>
    affine.store %v, %t[%i] : memref<16xi32>
  }
  affine.for %i = 0 to min affine_map<()[s0] -> (s0, 16)>()[%n] {
    %v = affine.load %t[%i] : memref<16xi32>
    affine.store %v, %B[%i] : memref<16xi32>
  }
  return
}

func.func @lost_store(%A: memref<16xi32>, %x: i32) {
  
  return
}

func.func @float_order(%A: memref<?xf32>, %x: f32, %n: index) -> f32 {
  %r = affine.for %i = 0 to %n iter_args(%a = %x) -> f32 {
    %v = affine.load %A[symbol(%n) - %i - 1] : memref<?xf32>
    %s = arith.mulf %a, %v : f32
    affine.yield %s : f32
  }
  return %r : f32
}

func.func @calls_swapped(%x: i32, %y: i32) {
  func.call @log(%y) : (i32) -> ()
  func.call @log(%x) : (i32) -> ()
  return
}

func.func @store_after_call(%A: memref<16xi32>, %x: i32) {
  func.call @fill(%A) : (memref<16xi32>) -> ()
  affine.store %x, %A[2] : memref<16xi32>
  return
}

func.func @data_subscript(%A: memref<16xi32>, %I: memref<?xindex>, %x: i32, %n: index) {
  affine.for %i = 1 to %n {
    %k = affine.load %I[%i] : memref<?xindex>
    %v = memref.load %A[%k] : memref<16xi32>
    %s = arith.addi %v, %x : i32
    memref.store %s, %A[%k] : memref<16xi32>
  }
  return
}

func.func @narrow_wraps(%x: i8) -> i1 {
  %r = arith.constant true
  return %r : i1
}
