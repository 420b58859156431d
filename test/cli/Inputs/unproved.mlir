func.func @f() {
  %a = memref.alloc() : memref<4xf32>
  "pool.put"(%a) : (memref<4xf32>) -> ()
  return
}
