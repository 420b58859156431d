func.func @f(%a: memref<i32>, %b: memref<i32>) -> i32 {
  %v = memref.load %a[] : memref<i32>
  memref.dealloc %b : memref<i32>
  return %v : i32
}
