func.func @f(%a: memref<i32>, %l: index) {
  %k = arith.constant 1 : i32
  gpu.warp_execute_on_lane_0(%l)[32] {
  memref.store %k, %a[] : memref<i32>
  }
  return
}
