// `free` may get the address in any type.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[lowered-allocation]

func.func private @free(index)
func.func @f() {
  %m = memref.alloc() : memref<4xf32>
  %a = memref.extract_aligned_pointer_as_index %m : memref<4xf32> -> index
  call @free(%a) : (index) -> ()
  return
}
