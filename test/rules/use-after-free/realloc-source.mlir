// Only the result of memref.realloc may be used afterwards.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func private @use(memref<4xf32>)

func.func @clean() {
  %a = memref.alloc() : memref<4xf32>
  %b = memref.realloc %a : memref<4xf32> to memref<4xf32>
  func.call @use(%b) : (memref<4xf32>) -> ()
  memref.dealloc %b : memref<4xf32>
  return
}

func.func @faulty() {
  %a = memref.alloc() : memref<4xf32>
  %b = memref.realloc %a : memref<4xf32> to memref<4xf32>
  // CHECK: :[[@LINE+2]]:3: error: {{.*}} [use-after-free]
  // CHECK-NEXT: witness: call @faulty{{$}}
  func.call @use(%a) : (memref<4xf32>) -> ()
  memref.dealloc %b : memref<4xf32>
  return
}
// CHECK: {{^}}faulty:
