// Loops whose steps or tile sizes are arguments. Each faulty twin is off by one.

// RUN: split-file %s %t
// RUN: sed 's/SLIP/%c0/' %t/new.mlir > %t/clean.mlir
// RUN: sed 's/SLIP/%c1/' %t/new.mlir > %t/faulty.mlir
// RUN: bufx-lint --before=%t/old.mlir %t/clean.mlir
// RUN: %exits(1) bufx-lint --before=%t/old.mlir %t/faulty.mlir | FileCheck %s

// CHECK: [race]
// CHECK: witness: call @chunked
// CHECK: witness: call @tiled
// CHECK: witness: call @normalized
// CHECK: witness: call @fused

//--- old.mlir
func.func private @bump(%A: memref<?xi32>, %i: index) {
  %v = memref.load %A[%i] : memref<?xi32>
  %w = arith.addi %v, %v : i32
  memref.store %w, %A[%i] : memref<?xi32>
  return
}

func.func @tiled(%A: memref<?xi32>, %n: index, %s: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %positive = arith.cmpi sgt, %s, %c0 : index
  cf.assert %positive, "tile size"
  scf.for %i = %c0 to %n step %c1 {
    func.call @bump(%A, %i) : (memref<?xi32>, index) -> ()
  }
  return
}

func.func @normalized(%A: memref<?xi32>, %n: index, %s: index) {
  %c0 = arith.constant 0 : index
  scf.for %i = %c0 to %n step %s {
    func.call @bump(%A, %i) : (memref<?xi32>, index) -> ()
  }
  return
}

func.func @fused(%A: memref<?xi32>, %B: memref<?xi32>, %n: index, %s: index) {
  %c0 = arith.constant 0 : index
  scf.for %i = %c0 to %n step %s {
    func.call @bump(%A, %i) : (memref<?xi32>, index) -> ()
  }
  scf.for %i = %c0 to %n step %s {
    %v = memref.load %A[%i] : memref<?xi32>
    memref.store %v, %B[%i] : memref<?xi32>
  }
  return
}

func.func @chunked(%A: memref<?xi32>, %n: index) {
  affine.for %i = 0 to %n {
    func.call @bump(%A, %i) : (memref<?xi32>, index) -> ()
  }
  return
}

//--- new.mlir
func.func private @bump(%A: memref<?xi32>, %i: index) {
  %v = memref.load %A[%i] : memref<?xi32>
  %w = arith.addi %v, %v : i32
  memref.store %w, %A[%i] : memref<?xi32>
  return
}

func.func @tiled(%A: memref<?xi32>, %n: index, %s: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %t = %c0 to %n step %s {
    %end = affine.min affine_map<(t)[s, n, e] -> (t + s - e, n)>(%t)[%s, %n, SLIP]
    scf.for %i = %t to %end step %c1 {
      func.call @bump(%A, %i) : (memref<?xi32>, index) -> ()
    }
  }
  return
}

func.func @normalized(%A: memref<?xi32>, %n: index, %s: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %end = arith.subi %n, SLIP : index
  %trips = arith.ceildivsi %end, %s : index
  scf.for %k = %c0 to %trips step %c1 {
    %i = arith.muli %k, %s : index
    func.call @bump(%A, %i) : (memref<?xi32>, index) -> ()
  }
  return
}

func.func @fused(%A: memref<?xi32>, %B: memref<?xi32>, %n: index, %s: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %s {
    func.call @bump(%A, %i) : (memref<?xi32>, index) -> ()
    %j = arith.addi %i, SLIP : index
    %v = memref.load %A[%j] : memref<?xi32>
    memref.store %v, %B[%i] : memref<?xi32>
  }
  return
}

func.func @chunked(%A: memref<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %chunk = affine.apply affine_map<()[n] -> (n ceildiv 4)>()[%n]
  scf.forall (%thread) in (4) {
    %first = arith.muli %thread, %chunk : index
    %end = affine.min affine_map<(f)[c, n, e] -> (f + c + e, n)>(%first)[%chunk, %n, SLIP]
    scf.for %i = %first to %end step %c1 {
      func.call @bump(%A, %i) : (memref<?xi32>, index) -> ()
    }
  }
  return
}
