// A global without a value is defined elsewhere, so @work may set it.
// RUN: not bufx-lint %s | FileCheck %s

memref.global "private" @failed : memref<i1>
func.func private @work()
func.func @f() {
  %false = arith.constant false
  %g = memref.get_global @failed : memref<i1>
  %m = memref.alloc() : memref<4xf32>
  memref.store %false, %g[] : memref<i1>
  call @work() : () -> ()
  %bad = memref.load %g[] : memref<i1>
  scf.if %bad {
    memref.dealloc %m : memref<4xf32>
  }
  memref.dealloc %m : memref<4xf32>
  return
}

// CHECK: unproved: {{.*}} [double-free]
// CHECK: {{^}}unproved:
