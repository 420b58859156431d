func.func @f() {
  affine.for %i = 0 to 8 {
    %b = "pool.get"() : () -> memref<8xf32>
    "pool.put"(%b) : (memref<8xf32>) -> ()
  }
  return
}
