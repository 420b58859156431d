// An unregistered op may pass an address on.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[lowered-allocation]

func.func @f() -> f32 {
  %m = memref.alloc() : memref<4xf32>
  %a = memref.extract_aligned_pointer_as_index %m : memref<4xf32> -> index
  %i = "my.cast"(%a) : (index) -> i64
  memref.dealloc %m : memref<4xf32>
  %v = "my.load"(%i) : (i64) -> f32
  return %v : f32
}
