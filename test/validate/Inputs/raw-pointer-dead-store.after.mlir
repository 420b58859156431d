// A store is deleted that a call can see through an address.
func.func private @ext(index)
func.func @f(%a: memref<i32>, %x: i32, %y: i32) {
  %p = memref.extract_aligned_pointer_as_index %a : memref<i32> -> index
  call @ext(%p) : (index) -> ()
  memref.store %y, %a[] : memref<i32>
  return
}
