func.func @first_half(%in: memref<8xf32>, %out: memref<4xf32>) {
  %scratch = "pool.get"() : () -> memref<8xf32>
  memref.copy %in, %scratch : memref<8xf32> to memref<8xf32>
  %half = memref.subview %scratch[0] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1]>>
  memref.copy %half, %out : memref<4xf32, strided<[1]>> to memref<4xf32>
  "pool.put"(%scratch) : (memref<8xf32>) -> ()
  return
}
