// A reduction is claimed to be parallel.
func.func @f(%a: memref<8xi32>, %b: memref<i32>) {
  linalg.generic {indexing_maps = [affine_map<(i)->(i)>, affine_map<(i)->()>], iterator_types = ["parallel"]} ins(%a : memref<8xi32>) outs(%b : memref<i32>) {
  ^bb0(%x: i32, %y: i32):
    %s = arith.addi %x, %y : i32
    linalg.yield %s : i32
  }
  return
}
