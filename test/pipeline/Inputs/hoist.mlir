// Stock affine LICM moves the store out of a loop that may be empty.
func.func private @unrelated(%out: memref<4xi32>) {
  return
}
func.func @other(%out: memref<4xi32>) {
  call @unrelated(%out) : (memref<4xi32>) -> ()
  return
}
func.func @f(%n: index, %out: memref<4xi32>) {
  %one = arith.constant 1 : i32
  %again = arith.constant 1 : i32
  affine.for %i = 0 to %n {
    %sum = arith.addi %one, %again : i32
    affine.store %sum, %out[0] : memref<4xi32>
  }
  return
}
