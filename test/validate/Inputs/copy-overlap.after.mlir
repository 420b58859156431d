// A forward loop becomes a copy whose sides overlap.
func.func @f(%a: memref<8xi32>) {
  %s = memref.subview %a[0][7][1] : memref<8xi32> to memref<7xi32, strided<[1]>>
  %d = memref.subview %a[1][7][1] : memref<8xi32> to memref<7xi32, strided<[1], offset: 1>>
  memref.copy %s, %d : memref<7xi32, strided<[1]>> to memref<7xi32, strided<[1], offset: 1>>
  return
}
