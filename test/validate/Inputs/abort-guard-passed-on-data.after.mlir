// A division by a loaded value now comes before the call that may abort.
func.func private @guard(i32)
func.func @f(%arg0: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7_i32 = arith.constant 7 : i32
  %0 = memref.load %arg0[%c0] : memref<4xi32>
  %1 = arith.divui %c7_i32, %0 : i32
  call @guard(%0) : (i32) -> ()
  memref.store %1, %arg0[%c1] : memref<4xi32>
  return
}
