// The base buffer of a subview is the buffer itself.
// RUN: bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean() {
  %a = memref.alloc() : memref<4xf32>
  %v = memref.subview %a[0] [2] [1] : memref<4xf32> to memref<2xf32>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %v : memref<2xf32> -> memref<f32>, index, index, index
  memref.dealloc %base : memref<f32>
  return
}

func.func @faulty() {
  %a = memref.alloc() : memref<4xf32>
  %v = memref.subview %a[0] [2] [1] : memref<4xf32> to memref<2xf32>
  // CHECK: :[[@LINE+2]]:3: warning: {{.*}} [frees-view]
  // CHECK-NEXT: witness: call @faulty{{$}}
  memref.dealloc %v : memref<2xf32>
  return
}
// CHECK: {{^}}proved:
