// Each pair may be wrong on inputs that no run reaches, so none is proved.

// RUN: split-file %s %t
// RUN: %exits(3) bufx-lint --before=%t/old.mlir %t/new.mlir > %t/out
// RUN: FileCheck %s --input-file=%t/out --implicit-check-not=error: \
// RUN:   --implicit-check-not=unproved:

// CHECK: unproved: {{.*}}[not-compared]
// CHECK: unproved: my.op has no model{{.*}}[not-compared]
// CHECK: unproved: {{.*}}[not-compared]
// CHECK: unproved: {{.*}}[not-compared]
// CHECK: unproved: {{.*}}[not-compared]
// CHECK: unproved: {{.*}}[not-compared]
// CHECK: {{^}}unproved:

//--- old.mlir
func.func private @log(i32)
func.func private @fill(memref<16xi32>)

func.func @call_may_write(%A: memref<16xi32>) -> i32 {
  func.call @fill(%A) : (memref<16xi32>) -> ()
  %v = affine.load %A[0] : memref<16xi32>
  return %v : i32
}

func.func @unknown_op_may_write(%A: memref<16xi32>) -> i32 {
  "my.op"() : () -> ()
  %v = affine.load %A[0] : memref<16xi32>
  return %v : i32
}

func.func @float_reduction(%A: memref<?xf32>, %x: f32, %n: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> f32 {
    %v = memref.load %A[%i] : memref<?xf32>
    %s = arith.addf %a, %v : f32
    scf.yield %s : f32
  }
  return %r : f32
}

func.func @one_value_in_billions(%A: memref<16xi32>) -> i1 {
  %v = affine.load %A[0] : memref<16xi32>
  %k = arith.constant 123456789 : i32
  %c = arith.cmpi eq, %v, %k : i32
  return %c : i1
}

func.func @calls_in_parallel(%x: i32) {
  affine.for %i = 0 to 2 {
    func.call @log(%x) : (i32) -> ()
  }
  return
}

func.func @wide_division(%x: i128, %c: i1) {
  scf.if %c {
    %r = arith.remsi %x, %x : i128
  }
  return
}

//--- new.mlir
func.func private @log(i32)
func.func private @fill(memref<16xi32>)

func.func @call_may_write(%A: memref<16xi32>) -> i32 {
  %v = affine.load %A[0] : memref<16xi32>
  func.call @fill(%A) : (memref<16xi32>) -> ()
  return %v : i32
}

func.func @unknown_op_may_write(%A: memref<16xi32>) -> i32 {
  %v = affine.load %A[0] : memref<16xi32>
  "my.op"() : () -> ()
  return %v : i32
}

func.func @float_reduction(%A: memref<?xf32>, %x: f32, %n: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%x) -> f32 {
    %v = memref.load %A[%i] : memref<?xf32>
    scf.reduce(%v : f32) {
    ^bb0(%a: f32, %b: f32):
      %s = arith.addf %a, %b : f32
      scf.reduce.return %s : f32
    }
  }
  return %r : f32
}

func.func @one_value_in_billions(%A: memref<16xi32>) -> i1 {
  %c = arith.constant false
  return %c : i1
}

func.func @calls_in_parallel(%x: i32) {
  affine.parallel (%i) = (0) to (2) {
    func.call @log(%x) : (i32) -> ()
  }
  return
}

func.func @wide_division(%x: i128, %c: i1) {
  %r = arith.remsi %x, %x : i128
  return
}
