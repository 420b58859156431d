// An unknown op may write the global that it names.
// RUN: not bufx-lint %s | FileCheck %s

memref.global "private" @g : memref<i1> = dense<false>
func.func @f() {
  %m = memref.alloc() : memref<4xf32>
  "my.set_global"() {global = @g} : () -> ()
  %g = memref.get_global @g : memref<i1>
  %v = memref.load %g[] : memref<i1>
  scf.if %v { memref.dealloc %m : memref<4xf32> }
  memref.dealloc %m : memref<4xf32>
  return
}

// CHECK: unproved: {{.*}} [double-free]
// CHECK: {{^}}unproved:
