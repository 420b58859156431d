// Each pair is wrong in a way that a careless proof would miss.

// RUN: split-file %s %t
// RUN: %exits(1) bufx-lint --before=%t/old.mlir %t/new.mlir > %t/out
// RUN: FileCheck %s --input-file=%t/out --implicit-check-not=error: \
// RUN:   --implicit-check-not=unproved:

// CHECK: error: %S[0]{{.*}}[contents]
// CHECK: error: 
// CHECK: error: %S[0]{{.*}}[contents]
// CHECK: error: %S[0]{{.*}}[contents]
// CHECK: error: affine.store no longer runs{{.*}}[speculation]
// CHECK: %n = 701
// CHECK: error: 
// CHECK: %n = 8
// CHECK: error: result 0{{.*}}[contents]
// CHECK: error: %A[1] ends as a value from uninit{{.*}}[contents]
// CHECK: error: 
// CHECK: error: result 0{{.*}}[contents]
// CHECK: error: result 0{{.*}}[contents]
// CHECK: %x = -1
// CHECK: error: 
// CHECK: error: result 0 at [15]{{.*}}[contents]
// CHECK: {{(error|unproved): }}

//--- old.mlir
func.func @sum_misses_a_far_addend(%A: memref<?x?xi32>, %S: memref<16xi32>, %n: index, %m: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %m {
      %v = affine.load %A[%i, %j] : memref<?x?xi32>
      %w = affine.load %S[0] : memref<16xi32>
      %s = arith.addi %v, %w : i32
      affine.store %s, %S[0] : memref<16xi32>
    }
  }
  return
}

func.func @sum_of_the_transpose(%A: memref<?x?xi32>, %S: memref<16xi32>, %n: index, %m: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %m {
      %v = affine.load %A[%i, %j] : memref<?x?xi32>
      %w = affine.load %S[0] : memref<16xi32>
      %s = arith.addi %v, %w : i32
      affine.store %s, %S[0] : memref<16xi32>
    }
  }
  return
}

func.func @sum_twice(%A: memref<?x?xi32>, %S: memref<16xi32>, %n: index, %m: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %m {
      %v = affine.load %A[%i, %j] : memref<?x?xi32>
      %w = affine.load %S[0] : memref<16xi32>
      %s = arith.addi %v, %w : i32
      affine.store %s, %S[0] : memref<16xi32>
    }
  }
  return
}

func.func @difference_is_no_sum(%A: memref<?x?xi32>, %S: memref<16xi32>, %n: index, %m: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %m {
      %v = affine.load %A[%i, %j] : memref<?x?xi32>
      %w = affine.load %S[0] : memref<16xi32>
      %s = arith.subi %v, %w : i32
      affine.store %s, %S[0] : memref<16xi32>
    }
  }
  return
}

func.func @one_late_iteration(%A: memref<?xi32>, %n: index, %v: i32) {
  affine.for %i = 0 to %n {
    %w = affine.load %A[0] : memref<?xi32>
    %s = arith.addi %v, %w : i32
    affine.store %s, %A[0] : memref<?xi32>
  }
  return
}

func.func @negative_bound(%A: memref<16xi32>, %x: i32, %n: index) {
  affine.for %i = %n to 8 {
    affine.store %x, %A[0] : memref<16xi32>
  }
  return
}

func.func @undefined_on_one_path(%A: memref<16xi32>, %x: i32) -> i32 {
  %t = memref.alloca() : memref<16xi32>
  %u = affine.load %t[0] : memref<16xi32>
  %v = affine.load %A[1] : memref<16xi32>
  %c = arith.cmpi slt, %v, %x : i32
  %r = arith.select %c, %u, %v : i32
  return %r : i32
}

func.func @fresh_each_iteration(%A: memref<16xi32>, %x: i32) {
  %t = memref.alloca() : memref<16xi32>
  affine.store %x, %t[0] : memref<16xi32>
  affine.for %i = 0 to 2 {
    %v = affine.load %t[0] : memref<16xi32>
    affine.store %v, %A[%i] : memref<16xi32>
  }
  return
}

func.func @guard_on_data_dropped(%A: memref<16xi32>, %x: i32) {
  %v = affine.load %A[1] : memref<16xi32>
  %c = arith.cmpi slt, %v, %x : i32
  scf.if %c {
    affine.store %x, %A[1] : memref<16xi32>
  }
  return
}

func.func @unsigned_comparison(%x: index, %y: index) -> i1 {
  %r = arith.cmpi ult, %x, %y : index
  return %r : i1
}

func.func @rounding_of_division(%x: index) -> index {
  %c = arith.constant 2 : index
  %r = arith.divsi %x, %c : index
  return %r : index
}

func.func @chosen_buffer(%A: memref<16xi32>, %B: memref<16xi32>, %c: i1, %x: i32) -> i32 {
  %m = arith.select %c, %A, %B : memref<16xi32>
  affine.store %x, %m[0] : memref<16xi32>
  %r = affine.load %B[0] : memref<16xi32>
  return %r : i32
}

func.func @returned_cells(%A: memref<16xi32>) -> memref<16xi32> {
  %t = memref.alloc() : memref<16xi32>
  memref.copy %A, %t : memref<16xi32> to memref<16xi32>
  return %t : memref<16xi32>
}

func.func @negative_zero(%x: f32) -> f32 {
  %z = arith.constant 0.0 : f32
  %m = arith.negf %x : f32
  %r = arith.addf %m, %z : f32
  return %r : f32
}

//--- new.mlir
func.func @sum_misses_a_far_addend(%A: memref<?x?xi32>, %S: memref<16xi32>, %n: index, %m: index) {
  affine.for %j = 0 to %m {
    affine.for %i = 0 to min affine_map<()[s0] -> (s0, 40)>()[%n] {
      %v = affine.load %A[%i, %j] : memref<?x?xi32>
      %w = affine.load %S[0] : memref<16xi32>
      %s = arith.addi %v, %w : i32
      affine.store %s, %S[0] : memref<16xi32>
    }
  }
  return
}

func.func @sum_of_the_transpose(%A: memref<?x?xi32>, %S: memref<16xi32>, %n: index, %m: index) {
  affine.for %j = 0 to %m {
    affine.for %i = 0 to %n {
      %v = affine.load %A[%j, %i] : memref<?x?xi32>
      %w = affine.load %S[0] : memref<16xi32>
      %s = arith.addi %v, %w : i32
      affine.store %s, %S[0] : memref<16xi32>
    }
  }
  return
}

func.func @sum_twice(%A: memref<?x?xi32>, %S: memref<16xi32>, %n: index, %m: index) {
  affine.for %j = 0 to %m {
    affine.for %i = 0 to %n {
      affine.for %r = 0 to 2 {
        %v = affine.load %A[%i, %j] : memref<?x?xi32>
        %w = affine.load %S[0] : memref<16xi32>
        %s = arith.addi %v, %w : i32
        affine.store %s, %S[0] : memref<16xi32>
      }
    }
  }
  return
}

func.func @difference_is_no_sum(%A: memref<?x?xi32>, %S: memref<16xi32>, %n: index, %m: index) {
  affine.for %j = 0 to %m {
    affine.for %i = 0 to %n {
      %v = affine.load %A[%i, %j] : memref<?x?xi32>
      %w = affine.load %S[0] : memref<16xi32>
      %s = arith.subi %v, %w : i32
      affine.store %s, %S[0] : memref<16xi32>
    }
  }
  return
}

func.func @one_late_iteration(%A: memref<?xi32>, %n: index, %v: i32) {
  affine.for %i = 0 to %n {
    affine.if affine_set<(d0) : (d0 - 700 == 0)>(%i) {
    } else {
      %w = affine.load %A[0] : memref<?xi32>
      %s = arith.addi %v, %w : i32
      affine.store %s, %A[0] : memref<?xi32>
    }
  }
  return
}

func.func @negative_bound(%A: memref<16xi32>, %x: i32, %n: index) {
  affine.store %x, %A[0] : memref<16xi32>
  return
}

func.func @undefined_on_one_path(%A: memref<16xi32>, %x: i32) -> i32 {
  return %x : i32
}

func.func @fresh_each_iteration(%A: memref<16xi32>, %x: i32) {
  affine.for %i = 0 to 2 {
    %t = memref.alloca() : memref<16xi32>
    affine.if affine_set<(d0) : (d0 == 0)>(%i) {
      affine.store %x, %t[0] : memref<16xi32>
    }
    %v = affine.load %t[0] : memref<16xi32>
    affine.store %v, %A[%i] : memref<16xi32>
  }
  return
}

func.func @guard_on_data_dropped(%A: memref<16xi32>, %x: i32) {
  %v = affine.load %A[1] : memref<16xi32>
  affine.store %x, %A[1] : memref<16xi32>
  return
}

func.func @unsigned_comparison(%x: index, %y: index) -> i1 {
  %r = arith.cmpi slt, %x, %y : index
  return %r : i1
}

func.func @rounding_of_division(%x: index) -> index {
  %r = affine.apply affine_map<()[s0] -> (s0 floordiv 2)>()[%x]
  return %r : index
}

func.func @chosen_buffer(%A: memref<16xi32>, %B: memref<16xi32>, %c: i1, %x: i32) -> i32 {
  %m = arith.select %c, %A, %B : memref<16xi32>
  %r = affine.load %B[0] : memref<16xi32>
  affine.store %x, %m[0] : memref<16xi32>
  return %r : i32
}

func.func @returned_cells(%A: memref<16xi32>) -> memref<16xi32> {
  %t = memref.alloc() : memref<16xi32>
  affine.for %i = 0 to 15 {
    %v = affine.load %A[%i] : memref<16xi32>
    affine.store %v, %t[%i] : memref<16xi32>
  }
  return %t : memref<16xi32>
}

func.func @negative_zero(%x: f32) -> f32 {
  %r = arith.negf %x : f32
  return %r : f32
}
