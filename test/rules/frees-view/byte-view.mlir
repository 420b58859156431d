// The bytes under a memref.view are to be freed, not the view.
// RUN: bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean() {
  %c0 = arith.constant 0 : index
  %bytes = memref.alloc() : memref<16xi8>
  %v = memref.view %bytes[%c0][] : memref<16xi8> to memref<4xf32>
  memref.dealloc %bytes : memref<16xi8>
  return
}

func.func @faulty() {
  %c0 = arith.constant 0 : index
  %bytes = memref.alloc() : memref<16xi8>
  %v = memref.view %bytes[%c0][] : memref<16xi8> to memref<4xf32>
  // CHECK: :[[@LINE+2]]:3: warning: {{.*}} [frees-view]
  // CHECK-NEXT: witness: call @faulty{{$}}
  memref.dealloc %v : memref<4xf32>
  return
}
// CHECK: {{^}}proved:
