// The task may run so late that it sees the second store.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[leak]

func.func @f() {
  %c0 = arith.constant 0 : index
  %true = arith.constant true
  %false = arith.constant false
  %alloc = memref.alloc() : memref<4xi32>
  %alloca = memref.alloca() : memref<1xi1>
  memref.store %true, %alloca[%c0] : memref<1xi1>
  %token = async.execute {
    %0 = memref.load %alloca[%c0] : memref<1xi1>
    scf.if %0 {
      memref.dealloc %alloc : memref<4xi32>
    }
    async.yield
  }
  memref.store %false, %alloca[%c0] : memref<1xi1>
  async.await %token : !async.token
  return
}
