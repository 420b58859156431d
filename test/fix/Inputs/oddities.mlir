
// -----
// Resources and distinct attributes differ from one parse to the next.
memref.global "private" constant @weights : memref<1xi32> = dense_resource<blob>
func.func @f() attributes {id = distinct[0]<>, text = "} ^ \""} {
  memref.alloc() : memref<4xf32>
  %twice = memref.alloc() : memref<4xf32>
  memref.dealloc %twice : memref<4xf32>
  memref.dealloc %twice : memref<4xf32> // A remark.
  return
}
{-# dialect_resources: { builtin: { blob: "0x0400000001000000" } } #-}
