// The copy makes %a reachable from the argument, so there is no leak.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f(%out: memref<?xmemref<4xf32>>, %n: index) {
  %c0 = arith.constant 0 : index
  %a = memref.alloc() : memref<4xf32>
  %t = memref.alloca(%n) : memref<?xmemref<4xf32>>
  memref.store %a, %t[%c0] : memref<?xmemref<4xf32>>
  gpu.memcpy %out, %t : memref<?xmemref<4xf32>>, memref<?xmemref<4xf32>>
  return
}

// CHECK: unproved: {{.*}} [unknown-buffer]
// CHECK: {{^}}unproved:
