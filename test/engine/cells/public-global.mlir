// A bodiless function can write a public global.
// RUN: not bufx-lint %s | FileCheck %s

memref.global @flag : memref<i1> = dense<true>
func.func private @reset()
func.func @f() {
  %true = arith.constant true
  %g = memref.get_global @flag : memref<i1>
  memref.store %true, %g[] : memref<i1>
  func.call @reset() : () -> ()
  %a = memref.alloc() : memref<4xf32>
  %v = memref.load %g[] : memref<i1>
  scf.if %v {
    memref.dealloc %a : memref<4xf32>
  }
  return
}

// CHECK: {{^(faulty|unproved)}}:
