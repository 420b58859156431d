// A bodiless function may call the function that it is given.
// RUN: not bufx-lint %s | FileCheck %s

memref.global "private" @flag : memref<i1> = dense<true>
func.func private @run(() -> ())
func.func private @clear() {
  %false = arith.constant false
  %g = memref.get_global @flag : memref<i1>
  memref.store %false, %g[] : memref<i1>
  return
}

func.func @f() {
  %true = arith.constant true
  %g = memref.get_global @flag : memref<i1>
  memref.store %true, %g[] : memref<i1>
  %fn = func.constant @clear : () -> ()
  func.call @run(%fn) : (() -> ()) -> ()
  %a = memref.alloc() : memref<4xf32>
  %v = memref.load %g[] : memref<i1>
  scf.if %v {
    memref.dealloc %a : memref<4xf32>
  }
  return
}

// CHECK: {{^(faulty|unproved)}}:
