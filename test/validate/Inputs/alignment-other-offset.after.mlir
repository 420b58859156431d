// The same alignment is assumed of another offset.
func.func @f(%arg0: memref<16xi32>, %arg1: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c0_0 = arith.constant 0 : index
  %subview = memref.subview %arg0[%c1] [4] [1] : memref<16xi32> to memref<4xi32, strided<[1], offset: ?>>
  %assume_align = memref.assume_alignment %subview, 64 : memref<4xi32, strided<[1], offset: ?>>
  %0 = memref.load %assume_align[%c0_0] : memref<4xi32, strided<[1], offset: ?>>
  memref.store %0, %arg1[%c0] : memref<4xi32>
  return
}
