// Tasks that outlast their iterations now share one buffer.
func.func @f(%arg0: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %0 = async.create_group %c4 : !async.group
  %alloca = memref.alloca() : memref<4xi32>
  scf.for %arg1 = %c0 to %c4 step %c1 {
    %token = async.execute {
      %2 = arith.index_cast %arg1 : index to i32
      memref.store %2, %alloca[%c0] : memref<4xi32>
      %3 = memref.load %alloca[%c0] : memref<4xi32>
      memref.store %3, %arg0[%arg1] : memref<4xi32>
      async.yield
    }
    %1 = async.add_to_group %token, %0 : !async.token
  }
  async.await_all %0
  return
}
