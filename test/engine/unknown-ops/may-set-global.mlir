// The op may call the function that it names, so this is no certain leak.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[leak]

memref.global "private" @own : memref<i1> = dense<false>
func.func private @set() {
  %true = arith.constant true
  %h = memref.get_global @own : memref<i1>
  memref.store %true, %h[] : memref<i1>
  return
}
func.func @f() {
  %m = memref.alloc() : memref<4xf32>
  "my.call"() {callee = @set} : () -> ()
  %g = memref.get_global @own : memref<i1>
  %o = memref.load %g[] : memref<i1>
  scf.if %o {
    memref.dealloc %m : memref<4xf32>
  }
  return
}
