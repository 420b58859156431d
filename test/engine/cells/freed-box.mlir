// Freeing a memref of memrefs loses what it holds.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean() {
  %box = memref.alloc() : memref<memref<4xf32>>
  %a = memref.alloc() : memref<4xf32>
  memref.store %a, %box[] : memref<memref<4xf32>>
  %b = memref.load %box[] : memref<memref<4xf32>>
  memref.dealloc %b : memref<4xf32>
  memref.dealloc %box : memref<memref<4xf32>>
  return
}

func.func @faulty() {
  %box = memref.alloc() : memref<memref<4xf32>>
  // CHECK: :[[@LINE+2]]:8: error: {{.*}} [leak]
  // CHECK-NEXT: witness: call @faulty{{$}}
  %a = memref.alloc() : memref<4xf32>
  memref.store %a, %box[] : memref<memref<4xf32>>
  memref.dealloc %box : memref<memref<4xf32>>
  return
}
// CHECK: {{^}}faulty:
