// What holds however the arguments overlap is proved, with no word of disjointness.
// RUN: bufx-lint --args-may-alias %s | FileCheck %s --implicit-check-not=overlap
// CHECK: {{^}}proved:

func.func @frees_last(%x: memref<4xf32>, %y: memref<4xf32>) {
  memref.copy %x, %y : memref<4xf32> to memref<4xf32>
  memref.dealloc %x : memref<4xf32>
  return
}

func.func @compares(%x: memref<4xf32>, %y: memref<4xf32>) {
  %p = memref.extract_aligned_pointer_as_index %x : memref<4xf32> -> index
  %q = memref.extract_aligned_pointer_as_index %y : memref<4xf32> -> index
  %differ = arith.cmpi ne, %p, %q : index
  memref.dealloc %x : memref<4xf32>
  scf.if %differ {
    memref.dealloc %y : memref<4xf32>
  }
  return
}
