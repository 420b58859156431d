// A parallel float sum may become sequential, but not the reverse.

// RUN: mlir-opt %s --convert-scf-to-cf -o %t
// RUN: bufx-lint --before=%s %t
// RUN: %exits(3) bufx-lint --before=%t %s

func.func @sum(%a: memref<?xf32>, %n: index, %first: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %total = scf.parallel (%i) = (%c0) to (%n) step (%c1) init(%first) -> f32 {
    %x = memref.load %a[%i] : memref<?xf32>
    scf.reduce(%x : f32) {
    ^combine(%left: f32, %right: f32):
      %sum = arith.addf %left, %right : f32
      scf.reduce.return %sum : f32
    }
  }
  return %total : f32
}
