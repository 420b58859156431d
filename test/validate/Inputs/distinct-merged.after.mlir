// Buffers that are said to be distinct are now one.
func.func @f(%arg0: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c1_i32 = arith.constant 1 : i32
  %c2_i32 = arith.constant 2 : i32
  %alloc = memref.alloc() : memref<4xi32>
  %cast = memref.cast %alloc : memref<4xi32> to memref<4xi32>
  %0:2 = memref.distinct_objects %alloc, %cast : memref<4xi32>, memref<4xi32>
  memref.store %c1_i32, %0#0[%c0] : memref<4xi32>
  %1 = memref.load %0#0[%c0] : memref<4xi32>
  memref.store %c2_i32, %0#1[%c0] : memref<4xi32>
  %2 = memref.load %0#1[%c0] : memref<4xi32>
  memref.store %1, %arg0[%c0] : memref<4xi32>
  memref.store %2, %arg0[%c1] : memref<4xi32>
  memref.dealloc %alloc : memref<4xi32>
  return
}
