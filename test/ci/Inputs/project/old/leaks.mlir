func.func @leaks(%x: f32, %i: index) {
  %first = memref.alloc() : memref<4xf32>
  memref.store %x, %first[%i] : memref<4xf32>
  %second = memref.alloc() : memref<4xf32>
  %y = memref.load %second[%i] : memref<4xf32>
  return
}
