// A vector store does not follow the stride of its buffer.
!t = memref<4xi32, strided<[2]>>
func.func @f(%a: !t) {
  %k = arith.constant 1 : i32
  %v = vector.broadcast %k : i32 to vector<4xi32>
  affine.vector_store %v, %a[0] : !t, vector<4xi32>
  return
}
