// The callee of an op without a model sets the flag.
// RUN: not bufx-lint %s | FileCheck %s

memref.global "private" @g : memref<i1> = dense<false>
async.func private @set() -> !async.token {
  %true = arith.constant true
  %g = memref.get_global @g : memref<i1>
  memref.store %true, %g[] : memref<i1>
  return
}
func.func @f() {
  %false = arith.constant false
  %g = memref.get_global @g : memref<i1>
  memref.store %false, %g[] : memref<i1>
  %a = memref.alloc() : memref<4xf32>
  %t = async.call @set() : () -> !async.token
  async.await %t : !async.token
  %v = memref.load %g[] : memref<i1>
  scf.if %v {
    memref.dealloc %a : memref<4xf32>
  }
  memref.dealloc %a : memref<4xf32>
  return
}

// CHECK: unproved: {{.*}} [double-free]
// CHECK: {{^}}unproved:
