// A loop that counts down to its bound ends, and so does its task.
// RUN: bufx-lint %s | FileCheck %s
// CHECK: {{^}}proved:

func.func @f(%n: index, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.alloc(%n) : memref<?xf32>
  %g = async.create_group %n : !async.group
  scf.for %i = %c0 to %n step %c1 {
    %t = async.execute {
      %r = scf.while (%k = %n) : (index) -> index {
        %more = arith.cmpi sgt, %k, %c0 : index
        scf.condition(%more) %k : index
      } do {
      ^bb0(%k: index):
        %j = arith.subi %k, %c1 : index
        memref.load %a[%j] : memref<?xf32>
        scf.yield %j : index
      }
      async.yield
    }
    %k = async.add_to_group %t, %g : !async.token
  }
  async.await_all %g
  memref.dealloc %a : memref<?xf32>
  return
}
