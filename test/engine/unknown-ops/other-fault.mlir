// A fault that holds whatever the unknown op does is still an error.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @f(%given: memref<4xf32>) {
  // CHECK: :[[@LINE+1]]:3: unproved: {{.*}} [unknown-op]
  "pool.touch"(%given) : (memref<4xf32>) -> ()
  %a = memref.alloc() : memref<4xf32>
  memref.dealloc %a : memref<4xf32>
  // CHECK: :[[@LINE+2]]:3: error: {{.*}} [double-free]
  // CHECK-NEXT: witness: call @f{{$}}
  memref.dealloc %a : memref<4xf32>
  return
}
// CHECK: {{^}}faulty:
