// The caller could pass the global. The proof says that it assumes otherwise.
// RUN: bufx-lint %s | FileCheck %s
// CHECK: assumed: {{.*}}nor a global

memref.global "private" @flag : memref<i1> = dense<true>
func.func @get() -> memref<i1> {
  %g = memref.get_global @flag : memref<i1>
  return %g : memref<i1>
}

func.func @f(%arg: memref<i1>) {
  %true = arith.constant true
  %false = arith.constant false
  %g = memref.get_global @flag : memref<i1>
  memref.store %true, %g[] : memref<i1>
  memref.store %false, %arg[] : memref<i1>
  %a = memref.alloc() : memref<4xf32>
  %v = memref.load %g[] : memref<i1>
  scf.if %v {
    memref.dealloc %a : memref<4xf32>
  }
  return
}
