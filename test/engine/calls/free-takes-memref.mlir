// `free` does not merely borrow a memref.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[unknown-op]

func.func private @free(memref<4xf32>)
func.func @f() {
  %m = memref.alloc() : memref<4xf32>
  call @free(%m) : (memref<4xf32>) -> ()
  memref.dealloc %m : memref<4xf32>
  return
}
