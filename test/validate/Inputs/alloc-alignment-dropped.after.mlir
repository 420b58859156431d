// The allocation lost the alignment that is still assumed.
func.func @f(%arg0: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c7_i32 = arith.constant 7 : i32
  %alloc = memref.alloc() : memref<4xi32>
  %assume_align = memref.assume_alignment %alloc, 64 : memref<4xi32>
  memref.store %c7_i32, %assume_align[%c0] : memref<4xi32>
  memref.copy %assume_align, %arg0 : memref<4xi32> to memref<4xi32>
  memref.dealloc %alloc : memref<4xi32>
  return
}
