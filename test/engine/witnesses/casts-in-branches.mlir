// Each branch casts to a size of its own, and the witness fits the one that it takes.
// RUN: %exits(1) bufx-lint --format=json %s | FileCheck %s
// CHECK: "size0": 8

func.func @f(%a: memref<?xf32>, %small: i1) {
  %b = memref.alloc() : memref<4xf32>
  scf.if %small {
    %four = memref.cast %a : memref<?xf32> to memref<4xf32>
    memref.copy %four, %b : memref<4xf32> to memref<4xf32>
    memref.dealloc %b : memref<4xf32>
  } else {
    %eight = memref.cast %a : memref<?xf32> to memref<8xf32>
  }
  return
}
