func.func @f(%a: memref<i32>, %b: memref<i32>) -> i32 {
  %k = arith.constant 1 : i32
  memref.store %k, %a[] : memref<i32>
  %v = memref.load %b[] : memref<i32>
  return %v : i32
}
