// The helper skips an entry whose pointer came earlier, whatever the earlier
// entry's condition was.
// RUN: %exits(1) bufx-lint %s --bufferization-lower-deallocations | FileCheck %s
// CHECK: error: pass bufferization-lower-deallocations: {{.*}} [leak]

func.func @f() {
  %false = arith.constant false
  %true = arith.constant true
  %a = memref.alloc() : memref<4xi32>
  bufferization.dealloc (%a, %a : memref<4xi32>, memref<4xi32>) if (%false, %true)
  return
}
