// A bounds check that calls a function which may not return is deleted.
func.func private @abort()
func.func @f(%a: memref<8xi32>, %i: index) -> i32 {
  %v = memref.load %a[%i] : memref<8xi32>
  return %v : i32
}
