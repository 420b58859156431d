// Keeps the previous buffer of a loop and frees it one iteration later. When
// the loop is empty, the first buffer is also the last, and is freed twice.
func.func @smooth(%steps: index, %data: memref<64xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %first = memref.alloc() : memref<64xf32>
  memref.copy %data, %first : memref<64xf32> to memref<64xf32>
  %last = scf.for %i = %c0 to %steps step %c1 iter_args(%old = %first) -> memref<64xf32> {
    %new = memref.alloc() : memref<64xf32>
    linalg.add ins(%old, %data : memref<64xf32>, memref<64xf32>) outs(%new : memref<64xf32>)
    %later = arith.cmpi sgt, %i, %c0 : index
    scf.if %later {
      memref.dealloc %old : memref<64xf32>
    }
    scf.yield %new : memref<64xf32>
  }
  memref.copy %last, %data : memref<64xf32> to memref<64xf32>
  memref.dealloc %first : memref<64xf32>
  memref.dealloc %last : memref<64xf32>
  return
}
