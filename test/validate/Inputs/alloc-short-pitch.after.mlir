// The rows of a local buffer overlap.
!t = memref<4096x4096xi32, strided<[4000, 1]>>
func.func @f(%a: memref<4096x4096xi32>, %b: memref<4096x4096xi32>) {
  %t = memref.alloc() : !t
  memref.copy %a, %t : memref<4096x4096xi32> to !t
  memref.copy %t, %b : !t to memref<4096x4096xi32>
  memref.dealloc %t : !t
  return
}
