// Two loads of one cell give one value.
// RUN: bufx-lint %s | FileCheck %s

func.func @f(%x: memref<?xi1>, %i: index) {
  %v = memref.load %x[%i] : memref<?xi1>
  %a = memref.alloc() : memref<4xf32>
  scf.if %v {
    memref.dealloc %a : memref<4xf32>
  }
  %w = memref.load %x[%i] : memref<?xi1>
  scf.if %w {
  } else {
    memref.dealloc %a : memref<4xf32>
  }
  return
}

// CHECK: {{^}}proved: no lifetime error
