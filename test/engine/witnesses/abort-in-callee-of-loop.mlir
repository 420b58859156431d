// The callee, which is large enough for a summary, aborts on every input that
// would reach the free.
// RUN: awk '{ for (i = /Repeated.$/ ? 110 : 1; i > 0; --i) print }' %s \
// RUN:   | %exits(3) bufx-lint - | FileCheck %s
// CHECK: unproved: {{.*}}[invalid-free]

func.func private @check(%i: index, %m: memref<4xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %ok = arith.cmpi slt, %i, %c4 : index
  cf.assert %ok, "out of range"
  memref.store %x, %m[%c0] : memref<4xf32> // Repeated.
  return
}
func.func @f(%n: index, %m: memref<4xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %stack = memref.alloca() : memref<4xf32>
  func.call @check(%c0, %m, %x) : (index, memref<4xf32>, f32) -> ()
  scf.for %i = %c0 to %n step %c1 {
    func.call @check(%i, %m, %x) : (index, memref<4xf32>, f32) -> ()
  }
  %big = arith.cmpi sgt, %n, %c4 : index
  scf.if %big {
    memref.dealloc %stack : memref<4xf32>
  }
  return
}
