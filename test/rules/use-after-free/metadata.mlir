// Sizes, addresses and views of a freed buffer may be taken, but not its cells.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean() {
  %c0 = arith.constant 0 : index
  %a = memref.alloc() : memref<4xf32>
  memref.dealloc %a : memref<4xf32>
  %size = memref.dim %a, %c0 : memref<4xf32>
  %address = memref.extract_aligned_pointer_as_index %a : memref<4xf32> -> index
  %v = memref.subview %a[0] [2] [1] : memref<4xf32> to memref<2xf32>
  return
}

func.func @faulty() {
  %c0 = arith.constant 0 : index
  %a = memref.alloc() : memref<4xf32>
  memref.dealloc %a : memref<4xf32>
  %size = memref.dim %a, %c0 : memref<4xf32>
  %address = memref.extract_aligned_pointer_as_index %a : memref<4xf32> -> index
  %v = memref.subview %a[0] [2] [1] : memref<4xf32> to memref<2xf32>
  // CHECK: :[[@LINE+2]]:8: error: {{.*}} [use-after-free]
  // CHECK-NEXT: witness: call @faulty{{$}}
  %x = memref.load %v[%c0] : memref<2xf32>
  return
}
// CHECK: {{^}}faulty:
