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
func.func private @visit_float(f32)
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

// CHECK: "rows_fit_their_stride"
func.func @rows_fit_their_stride(%a: memref<2x?xindex, strided<[4, 1]>>) {
  %c1 = arith.constant 1 : index
  %n = memref.dim %a, %c1 : memref<2x?xindex, strided<[4, 1]>>
  affine.for %i = 0 to 2 { affine.for %j = 0 to %n {                      // OLD
    affine.store %i, %a[%i, %j] : memref<2x?xindex, strided<[4, 1]>>      // OLD
  affine.for %j = 0 to %n { affine.for %i = 0 to 2 {                      // NEW
    affine.store %i, %a[%i, %j] : memref<2x?xindex, strided<[4, 1]>>      // KEEP NEW
  } }
  return
}

// CHECK: "expanded_shape"
func.func @expanded_shape(%a: memref<?xf32>, %n: index, %out: memref<index>) {
  %c0 = arith.constant 0 : index
  %rows = memref.expand_shape %a [[0, 1]] output_shape [%n, 4] : memref<?xf32> into memref<?x4xf32>
  %flat = memref.collapse_shape %rows [[0, 1]] : memref<?x4xf32> into memref<?xf32>
  %size = memref.dim %flat, %c0 : memref<?xf32>   // OLD
  memref.store %size, %out[] : memref<index>      // OLD
  %size = memref.dim %a, %c0 : memref<?xf32>      // NEW
  memref.store %size, %out[] : memref<index>      // KEEP NEW
  return
}

// CHECK: "sign_of_zero"
func.func @sign_of_zero(%x: f32, %out: memref<f32>) {
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %minus = arith.negf %x : f32
  %product = arith.mulf %minus, %zero fastmath<nnan,nsz> : f32
  %r = math.copysign %one, %product : f32   // OLD
  memref.store %r, %out[] : memref<f32>     // OLD
  memref.store %one, %out[] : memref<f32>   // KEEP NEW
  call @visit_float(%product) : (f32) -> () // OLD
  call @visit_float(%zero) : (f32) -> ()    // KEEP NEW
  return
}

func.func @greater_zero() -> f32 {
  %plus = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  %t = memref.alloca() : memref<f32>
  memref.store %plus, %t[] : memref<f32>
  %loaded = memref.load %t[] : memref<f32>
  %r = arith.maxnumf %minus, %loaded : f32   // OLD
  return %r : f32                            // OLD
  return %minus : f32                        // NEW
}

func.func @other_cell_type(%bytes: memref<4xi8>) -> i32 {
  %c0 = arith.constant 0 : index
  %v = memref.view %bytes[%c0][] : memref<4xi8> to memref<f32>   // OLD
  %x = memref.load %v[] : memref<f32>                            // OLD
  %r = arith.bitcast %x : f32 to i32                             // OLD
  %v = memref.view %bytes[%c0][] : memref<4xi8> to memref<i32>   // NEW
  %r = memref.load %v[] : memref<i32>                            // NEW
  return %r : i32
}

memref.global "private" @unread : memref<i32> = dense<0>   // OLD

func.func @dead_global(%x: i32) {
  %g = memref.get_global @unread : memref<i32>   // OLD
  memref.store %x, %g[] : memref<i32>            // OLD
  return
}

func.func @structured_calls(%a: memref<2x2xf32>) {
  linalg.generic {iterator_types = ["parallel", "parallel"],
      indexing_maps = [affine_map<(i, j) -> (i, j)>]}   // OLD
      indexing_maps = [affine_map<(i, j) -> (j, i)>]}   // NEW
      outs(%a : memref<2x2xf32>) {
  ^body(%x: f32):
    func.call @visit_float(%x) : (f32) -> ()
    linalg.yield %x : f32
  }
  return
}
