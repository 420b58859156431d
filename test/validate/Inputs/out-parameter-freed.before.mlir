func.func @f() -> memref<4xi32> {
  %c0 = arith.constant 0 : index
  %c7_i32 = arith.constant 7 : i32
  %alloc = memref.alloc() : memref<4xi32>
  memref.store %c7_i32, %alloc[%c0] : memref<4xi32>
  return %alloc : memref<4xi32>
}
