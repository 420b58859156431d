func.func @f(%x: i32) -> i32 {
  %t = gpu.alloc host_shared () : memref<i32>
  memref.store %x, %t[] : memref<i32>
  %v = memref.load %t[] : memref<i32>
  gpu.dealloc %t : memref<i32>
  return %v : i32
}
