// A function without a body gets another layout.
!t = memref<4xi32, strided<[2]>>
func.func private @ext(!t)
func.func @f(%a: memref<4xi32>) {
  %t = memref.alloca() : !t
  memref.copy %a, %t : memref<4xi32> to !t
  call @ext(%t) : (!t) -> ()
  return
}
