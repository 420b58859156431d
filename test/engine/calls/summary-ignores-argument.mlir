// No callee touches %u, so no witness may rest on their summary.
// RUN: %python %S/Inputs/doubling.py %s | %exits(3) bufx-lint - | FileCheck %s
// CHECK: unproved: {{.*}}[in-flight]

func.func private @l0(%b: memref<4xi32>, %u: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %v = memref.load %b[%c0] : memref<4xi32>
  return
}

func.func @f(%b: memref<4xi32>) {
  %u = memref.alloc() : memref<4xf32>
  %t = async.execute {
    func.call @l15(%b, %u) : (memref<4xi32>, memref<4xf32>) -> ()
    func.call @l15(%b, %u) : (memref<4xi32>, memref<4xf32>) -> ()
    async.yield
  }
  memref.dealloc %u : memref<4xf32>
  async.await %t : !async.token
  return
}
