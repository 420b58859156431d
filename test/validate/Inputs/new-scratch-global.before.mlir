func.func @f(%x: i32) -> i32 {
  %g = memref.alloca() : memref<i32>
  memref.store %x, %g[] : memref<i32>
  %v = memref.load %g[] : memref<i32>
  return %v : i32
}
