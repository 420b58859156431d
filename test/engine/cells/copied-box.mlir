// A copy of a memref of memrefs holds the same buffers.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean() {
  %box = memref.alloca() : memref<memref<4xf32>>
  %copy = memref.alloca() : memref<memref<4xf32>>
  %a = memref.alloc() : memref<4xf32>
  memref.store %a, %box[] : memref<memref<4xf32>>
  memref.copy %box, %copy : memref<memref<4xf32>> to memref<memref<4xf32>>
  %b = memref.load %copy[] : memref<memref<4xf32>>
  memref.dealloc %b : memref<4xf32>
  return
}

func.func @faulty() {
  %box = memref.alloca() : memref<memref<4xf32>>
  %copy = memref.alloca() : memref<memref<4xf32>>
  %a = memref.alloc() : memref<4xf32>
  memref.store %a, %box[] : memref<memref<4xf32>>
  memref.copy %box, %copy : memref<memref<4xf32>> to memref<memref<4xf32>>
  %b = memref.load %copy[] : memref<memref<4xf32>>
  memref.dealloc %b : memref<4xf32>
  // CHECK: :[[@LINE+2]]:3: error: {{.*}} [double-free]
  // CHECK-NEXT: witness: call @faulty{{$}}
  memref.dealloc %a : memref<4xf32>
  return
}
// CHECK: {{^}}faulty:
