// A host buffer must not go to gpu.dealloc.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean() {
  %a = gpu.alloc () : memref<4xf32>
  gpu.dealloc %a : memref<4xf32>
  return
}

func.func @faulty() {
  %a = memref.alloc() : memref<4xf32>
  // CHECK: :[[@LINE+2]]:3: error: {{.*}} [mismatched-free]
  // CHECK-NEXT: witness: call @faulty{{$}}
  gpu.dealloc %a : memref<4xf32>
  return
}
// CHECK: {{^}}faulty:
