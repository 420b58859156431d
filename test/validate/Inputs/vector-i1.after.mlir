// A vector of flags is stored packed.
func.func @f(%a: memref<8xi1>) {
  %c0 = arith.constant 0 : index
  %t = arith.constant dense<true> : vector<8xi1>
  vector.store %t, %a[%c0] : memref<8xi1>, vector<8xi1>
  return
}
