// The caller would free a buffer that is returned twice two times.
// RUN: bufx-lint --enable=returns-borrowed %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean() -> (memref<4xf32>, memref<4xf32>) {
  %a = memref.alloc() : memref<4xf32>
  %b = memref.alloc() : memref<4xf32>
  return %a, %b : memref<4xf32>, memref<4xf32>
}

func.func @faulty() -> (memref<4xf32>, memref<4xf32>) {
  %a = memref.alloc() : memref<4xf32>
  // CHECK: :[[@LINE+2]]:3: warning: {{.*}} [returns-borrowed]
  // CHECK-NEXT: witness: call @faulty{{$}}
  return %a, %a : memref<4xf32>, memref<4xf32>
}
// CHECK: {{^}}proved:
