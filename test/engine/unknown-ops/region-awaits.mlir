// The region may wait for the task.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[unknown-op]

func.func @f() {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %m = memref.alloc() : memref<4xf32>
  %t = async.execute {
    memref.store %zero, %m[%c0] : memref<4xf32>
    async.yield
  }
  "my.timed"() ({
    async.await %t : !async.token
    "my.yield"() : () -> ()
  }) : () -> ()
  memref.dealloc %m : memref<4xf32>
  return
}
