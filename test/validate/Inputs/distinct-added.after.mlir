// Two arguments are claimed to be distinct.
func.func @f(%a: memref<i32>, %b: memref<i32>) -> i32 {
  %k = arith.constant 1 : i32
  %p, %q = memref.distinct_objects %a, %b : memref<i32>, memref<i32>
  memref.store %k, %p[] : memref<i32>
  %v = memref.load %q[] : memref<i32>
  return %v : i32
}
