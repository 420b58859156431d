func.func @f() {
  %a = "pool.get"() : () -> memref<f32>
  return
}
