// A global must not be freed, but its clone must.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

memref.global "private" constant @table : memref<4xf32> = dense<1.0>

func.func @clean() {
  %g = memref.get_global @table : memref<4xf32>
  %copy = bufferization.clone %g : memref<4xf32> to memref<4xf32>
  memref.dealloc %copy : memref<4xf32>
  return
}

func.func @faulty() {
  %g = memref.get_global @table : memref<4xf32>
  // CHECK: :[[@LINE+2]]:3: error: {{.*}} [invalid-free]
  // CHECK-NEXT: witness: call @faulty{{$}}
  memref.dealloc %g : memref<4xf32>
  return
}
// CHECK: {{^}}faulty:
