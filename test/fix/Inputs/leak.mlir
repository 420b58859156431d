// A comment with %a, { and ^bb0.
func.func @f(%out: memref<4xf32>) {
	%scratch   =   memref.alloc() : memref<4xf32>
	memref.copy %scratch, %out
	    : memref<4xf32> to memref<4xf32>  // stays here
	// Belongs to the return.
	return
}
