// The op may keep the flag's buffer, and write it later.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[unknown-op]

func.func @f() {
  %false = arith.constant false
  %b = memref.alloca() : memref<i1>
  %h = "my.watch"(%b) : (memref<i1>) -> !my.handle
  memref.store %false, %b[] : memref<i1>
  "my.signal"(%h) : (!my.handle) -> ()
  %m = memref.alloc() : memref<4xf32>
  %o = memref.load %b[] : memref<i1>
  scf.if %o {
    memref.dealloc %m : memref<4xf32>
  }
  return
}
