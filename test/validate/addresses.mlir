// An address that stays in a local table gives no callee a way to the buffer. Once the callee gets
// the table, it has one.

// RUN: sed 's/GIVEN/%%other/' %s > %t
// RUN: mlir-opt %t --loop-invariant-code-motion | bufx-lint --before=%t -
// RUN: sed 's/GIVEN/%%table/' %s > %t
// RUN: mlir-opt %t --loop-invariant-code-motion | %exits(3) bufx-lint --before=%t - | FileCheck %s

// CHECK: gives an address through which cells may be touched unseen

func.func private @work(memref<index>)

func.func @f(%a: memref<f32>, %other: memref<index>, %n: index) -> i1 {
  %table = memref.alloca() : memref<index>
  %address = memref.extract_aligned_pointer_as_index %a : memref<f32> -> index
  memref.store %address, %table[] : memref<index>
  affine.for %i = 0 to %n {
    %twice = arith.addi %n, %n : index
    memref.store %twice, %other[] : memref<index>
  }
  call @work(GIVEN) : (memref<index>) -> ()
  %kept = memref.load %table[] : memref<index>
  %isSame = arith.cmpi eq, %kept, %address : index
  return %isSame : i1
}
