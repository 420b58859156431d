// Scratch memory moves to a new private global.
memref.global "private" @g : memref<i32> = uninitialized
func.func @f(%x: i32) -> i32 {
  %g = memref.get_global @g : memref<i32>
  memref.store %x, %g[] : memref<i32>
  %v = memref.load %g[] : memref<i32>
  return %v : i32
}
