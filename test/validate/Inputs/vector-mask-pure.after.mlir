// A reduction leaves its mask.
func.func @f(%a: memref<4xi32>, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %v = vector.load %a[%c0] : memref<4xi32>, vector<4xi32>
  %m = vector.create_mask %n : vector<4xi1>
  %s = vector.reduction <add>, %v : vector<4xi32> into i32
  %r = vector.mask %m { vector.yield %s : i32 } : vector<4xi1> -> i32
  return %r : i32
}
