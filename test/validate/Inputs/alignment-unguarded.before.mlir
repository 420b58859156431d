func.func @f(%arg0: memref<4xi32>, %arg1: i1) {
  %c0 = arith.constant 0 : index
  %c7_i32 = arith.constant 7 : i32
  scf.if %arg1 {
    %assume_align = memref.assume_alignment %arg0, 64 : memref<4xi32>
    memref.store %c7_i32, %assume_align[%c0] : memref<4xi32>
  }
  return
}
