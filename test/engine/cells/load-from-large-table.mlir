// The table is too large to search, so what it gives is not a new buffer.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f(%t: memref<100xmemref<4xf32>>, %i: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 100 : index
  %a = memref.alloc() : memref<4xf32>
  scf.for %k = %c0 to %n step %c1 {
    memref.store %a, %t[%k] : memref<100xmemref<4xf32>>
  }
  memref.dealloc %a : memref<4xf32>
  %b = memref.load %t[%i] : memref<100xmemref<4xf32>>
  %v = memref.load %b[%c0] : memref<4xf32>
  return %v : f32
}

// CHECK: unproved: {{.*}} [unknown-buffer]
// CHECK: {{^}}unproved:
