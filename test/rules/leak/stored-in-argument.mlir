// A buffer that the caller can reach through an argument is no leak.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean(%out: memref<memref<4xf32>>) {
  %a = memref.alloc() : memref<4xf32>
  memref.store %a, %out[] : memref<memref<4xf32>>
  return
}

func.func @faulty(%out: memref<memref<4xf32>>) {
  // CHECK: :[[@LINE+2]]:8: error: {{.*}} [leak]
  // CHECK-NEXT: witness: call @faulty{{$}}
  %a = memref.alloc() : memref<4xf32>
  %box = memref.alloca() : memref<memref<4xf32>>
  memref.store %a, %box[] : memref<memref<4xf32>>
  return
}
// CHECK: {{^}}faulty:
