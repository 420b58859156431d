// A structured op needs equal sizes, and the loop did not.
func.func @f(%arg0: memref<?xi32>, %arg1: memref<?xi32>) {
  linalg.copy ins(%arg0 : memref<?xi32>) outs(%arg1 : memref<?xi32>)
  return
}
