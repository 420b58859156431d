// A constant global is written.
memref.global "private" constant @g : memref<2xi32> = dense<[1,2]>
func.func @f(%i: index) -> i32 {
  %g = memref.get_global @g : memref<2xi32>
  %v = memref.load %g[%i] : memref<2xi32>
  memref.store %v, %g[%i] : memref<2xi32>
  return %v : i32
}
