// An entry function must not return a freed buffer.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean() -> memref<4xf32> {
  %a = memref.alloc() : memref<4xf32>
  return %a : memref<4xf32>
}

func.func @faulty() -> memref<4xf32> {
  %a = memref.alloc() : memref<4xf32>
  memref.dealloc %a : memref<4xf32>
  // CHECK: :[[@LINE+2]]:3: error: {{.*}} [use-after-free]
  // CHECK-NEXT: witness: call @faulty{{$}}
  return %a : memref<4xf32>
}
// CHECK: {{^}}faulty:
