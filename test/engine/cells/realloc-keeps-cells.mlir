// memref.realloc moves the buffers that its source holds.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean() {
  %c0 = arith.constant 0 : index
  %small = memref.alloc() : memref<1xmemref<4xf32>>
  %a = memref.alloc() : memref<4xf32>
  memref.store %a, %small[%c0] : memref<1xmemref<4xf32>>
  %big = memref.realloc %small : memref<1xmemref<4xf32>> to memref<2xmemref<4xf32>>
  %b = memref.load %big[%c0] : memref<2xmemref<4xf32>>
  memref.dealloc %b : memref<4xf32>
  memref.dealloc %big : memref<2xmemref<4xf32>>
  return
}

func.func @faulty() {
  %c0 = arith.constant 0 : index
  %small = memref.alloc() : memref<1xmemref<4xf32>>
  %a = memref.alloc() : memref<4xf32>
  memref.store %a, %small[%c0] : memref<1xmemref<4xf32>>
  %big = memref.realloc %small : memref<1xmemref<4xf32>> to memref<2xmemref<4xf32>>
  %b = memref.load %big[%c0] : memref<2xmemref<4xf32>>
  memref.dealloc %b : memref<4xf32>
  // CHECK: :[[@LINE+2]]:3: error: {{.*}} [double-free]
  // CHECK-NEXT: witness: call @faulty{{$}}
  memref.dealloc %a : memref<4xf32>
  memref.dealloc %big : memref<2xmemref<4xf32>>
  return
}
// CHECK: {{^}}faulty:
