// The step of an unsigned loop has its top bit set.
func.func @f(%a: memref<i32>) {
  %l = arith.constant 0 : i8
  %u = arith.constant 10 : i8
  %s = arith.constant 200 : i8
  %k = arith.constant 2 : i32
  scf.for unsigned %i = %l to %u step %s : i8 { memref.store %k, %a[] : memref<i32> }
  return
}
