// A narrow loop counter wraps.
func.func @f(%a: memref<i32>) {
  %l = arith.constant 0 : i8
  %u = arith.constant 120 : i8
  %s = arith.constant 100 : i8
  %k = arith.constant 1 : i32
  scf.for %i = %l to %u step %s : i8 { %v = memref.load %a[] : memref<i32>
    %w = arith.addi %v, %k : i32
    memref.store %w, %a[] : memref<i32> }
  return
}
