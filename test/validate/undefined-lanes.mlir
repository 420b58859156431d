// A value that is undefined in part does not excuse its other parts.

// RUN: sed 's/PICK/%%old/' %s > %t.old
// RUN: sed 's/PICK/%%new/' %s > %t.new
// RUN: %exits(1) bufx-lint --format=json --before=%t.old %t.new | grep '"function"' | FileCheck %s
// RUN: sed "s/%%none = ub.poison/%%none = arith.constant dense<1.0>/" %t.old | bufx-lint --before=%t.old -

// CHECK-DAG: "filled_up"
func.func @filled_up(%old: vector<2xf32>, %new: vector<2xf32>) -> vector<4xf32> {
  %none = ub.poison : vector<4xf32>
  %r = vector.insert_strided_slice PICK, %none {offsets = [2], strides = [1]}
    : vector<2xf32> into vector<4xf32>
  return %r : vector<4xf32>
}

// CHECK-DAG: "half_written"
func.func @half_written(%old: f32, %new: f32, %i: index) -> f32 {
  %c0 = arith.constant 0 : index
  %t = memref.alloca() : memref<2xf32>
  memref.store PICK, %t[%c0] : memref<2xf32>
  %v = vector.load %t[%c0] : memref<2xf32>, vector<2xf32>
  %r = vector.extract %v[%i] : f32 from vector<2xf32>
  return %r : f32
}

// CHECK-DAG: "masked"
func.func @masked(%old: vector<2xf32>, %new: vector<2xf32>, %m: vector<2xi1>) -> vector<2xf32> {
  %none = ub.poison : vector<2xf32>
  %r = arith.select %m, PICK, %none : vector<2xi1>, vector<2xf32>
  return %r : vector<2xf32>
}
