// The caller can own a clone of a global, but not the global.
// RUN: bufx-lint --enable=returns-borrowed %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

memref.global "private" constant @table : memref<4xf32> = dense<1.0>

func.func @clean() -> memref<4xf32> {
  %g = memref.get_global @table : memref<4xf32>
  %copy = bufferization.clone %g : memref<4xf32> to memref<4xf32>
  return %copy : memref<4xf32>
}

func.func @faulty() -> memref<4xf32> {
  %g = memref.get_global @table : memref<4xf32>
  // CHECK: :[[@LINE+2]]:3: warning: {{.*}} [returns-borrowed]
  // CHECK-NEXT: witness: call @faulty{{$}}
  return %g : memref<4xf32>
}
// CHECK: {{^}}proved:
