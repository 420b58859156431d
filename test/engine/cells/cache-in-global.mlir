// Each call frees what the one before left in a global.
// RUN: bufx-lint %s | FileCheck %s

memref.global "private" @slot : memref<memref<4xf32>> = uninitialized
memref.global "private" @full : memref<i1> = dense<false>
func.func @f() {
  %true = arith.constant true
  %g = memref.get_global @slot : memref<memref<4xf32>>
  %h = memref.get_global @full : memref<i1>
  %v = memref.load %h[] : memref<i1>
  scf.if %v {
    %old = memref.load %g[] : memref<memref<4xf32>>
    memref.dealloc %old : memref<4xf32>
  }
  %a = memref.alloc() : memref<4xf32>
  memref.store %a, %g[] : memref<memref<4xf32>>
  memref.store %true, %h[] : memref<i1>
  return
}

// CHECK: {{^}}proved: no lifetime error
