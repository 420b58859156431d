// A copy whose sides overlap becomes a read and a write.
func.func @f(%a: memref<8xi32>) {
%c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
%z = arith.constant 0 : i32
  %v = vector.transfer_read %a[%c0], %z {in_bounds=[true]} : memref<8xi32>, vector<7xi32>
  vector.transfer_write %v, %a[%c1] {in_bounds=[true]} : vector<7xi32>, memref<8xi32>
  return
}
