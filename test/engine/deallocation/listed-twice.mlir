// One bufferization.dealloc frees a buffer once, however often it is listed.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean() {
  %true = arith.constant true
  %a = memref.alloc() : memref<4xf32>
  bufferization.dealloc (%a, %a : memref<4xf32>, memref<4xf32>) if (%true, %true)
  return
}

func.func @faulty() {
  %true = arith.constant true
  %a = memref.alloc() : memref<4xf32>
  bufferization.dealloc (%a, %a : memref<4xf32>, memref<4xf32>) if (%true, %true)
  // CHECK: :[[@LINE+2]]:3: error: {{.*}} [double-free]
  // CHECK-NEXT: witness: call @faulty{{$}}
  bufferization.dealloc (%a : memref<4xf32>) if (%true)
  return
}
// CHECK: {{^}}faulty:
