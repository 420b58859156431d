// The input of a structured op overlaps its output.
#map = affine_map<(d0) -> (d0)>
func.func @f(%arg0: memref<16xi32>) {
  %subview = memref.subview %arg0[0] [8] [1] : memref<16xi32> to memref<8xi32, strided<[1]>>
  %subview_0 = memref.subview %arg0[1] [8] [1] : memref<16xi32> to memref<8xi32, strided<[1], offset: 1>>
  linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%subview : memref<8xi32, strided<[1]>>) outs(%subview_0 : memref<8xi32, strided<[1], offset: 1>>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  }
  return
}
