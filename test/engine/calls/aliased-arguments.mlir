// A private function is checked with the aliases that its caller passes.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func private @consume(%x: memref<4xf32>, %y: memref<4xf32>) {
  memref.dealloc %x : memref<4xf32>
  // CHECK: :[[@LINE+2]]:3: error: {{.*}} [double-free]
  // CHECK-NEXT: witness: call @faulty{{$}}
  memref.dealloc %y : memref<4xf32>
  return
}

func.func @clean() {
  %a = memref.alloc() : memref<4xf32>
  %b = memref.alloc() : memref<4xf32>
  func.call @consume(%a, %b) : (memref<4xf32>, memref<4xf32>) -> ()
  return
}

func.func @faulty() {
  %a = memref.alloc() : memref<4xf32>
  func.call @consume(%a, %a) : (memref<4xf32>, memref<4xf32>) -> ()
  return
}
// CHECK: {{^}}faulty:
