func.func @f(%n: index) {
  %a = "pool.get"() : () -> memref<f32>
  "pool.put"(%a, %n) : (memref<f32>, index) -> ()
  return
}
