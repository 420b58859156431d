func.func @fill() {
  %a = memref.alloc() : memref<4xf32>
  "accel.fill"(%a) : (memref<4xf32>) -> ()
  memref.dealloc %a : memref<4xf32>
  return
}
