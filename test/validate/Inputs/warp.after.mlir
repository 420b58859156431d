// All lanes make a store that only lane 0 made.
func.func @f(%a: memref<i32>, %l: index) {
  %k = arith.constant 1 : i32
  memref.store %k, %a[] : memref<i32>
  return
}
