// A load claims an alignment.
func.func @f(%a: memref<8xi32>) -> i32 {
  %c1 = arith.constant 1 : index
  %v = vector.load %a[%c1] {alignment = 16} : memref<8xi32>, vector<4xi32>
  %r = vector.reduction <add>, %v : vector<4xi32> into i32
  return %r : i32
}
