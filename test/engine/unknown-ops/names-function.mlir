// An unknown op may call the function that it names, which sets the flag.
// RUN: not bufx-lint %s | FileCheck %s

memref.global "private" @g : memref<i1> = dense<false>
func.func private @set() {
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
  "my.call"() {callee = @set} : () -> ()
  %v = memref.load %g[] : memref<i1>
  scf.if %v {
    memref.dealloc %a : memref<4xf32>
  }
  memref.dealloc %a : memref<4xf32>
  return
}

// CHECK: unproved: {{.*}} [double-free]
// CHECK: {{^}}unproved:
