// The generated helper is judged by its body, not by its name: with its address
// comparisons reversed, the same call is faulty.
// RUN: mlir-opt %s --bufferization-lower-deallocations -o %t
// RUN: bufx-lint %t | FileCheck %s --check-prefix=CLEAN
// RUN: sed 's/cmpi ne/cmpi eq/' %t | %exits(1) bufx-lint - | FileCheck %s

func.func @f(%c: i1) {
  %true = arith.constant true
  %a = memref.alloc() : memref<4xf32>
  %b = memref.alloc() : memref<4xf32>
  %r = arith.select %c, %a, %b : memref<4xf32>
  bufferization.dealloc (%a, %b, %r : memref<4xf32>, memref<4xf32>, memref<4xf32>) if (%true, %true, %true)
  return
}

// CLEAN: {{^}}proved:
// CHECK: error: {{.*}} [{{leak|double-free}}]
// CHECK: witness: call @f
