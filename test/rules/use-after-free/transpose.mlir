// memref.transpose aliases its operand, though it declares no view.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean() -> f32 {
  %c0 = arith.constant 0 : index
  %a = memref.alloc() : memref<2x3xf32>
  %t = memref.transpose %a (i, j) -> (j, i) : memref<2x3xf32> to memref<3x2xf32, strided<[1, 3]>>
  %x = memref.load %t[%c0, %c0] : memref<3x2xf32, strided<[1, 3]>>
  memref.dealloc %a : memref<2x3xf32>
  return %x : f32
}

func.func @faulty() -> f32 {
  %c0 = arith.constant 0 : index
  %a = memref.alloc() : memref<2x3xf32>
  %t = memref.transpose %a (i, j) -> (j, i) : memref<2x3xf32> to memref<3x2xf32, strided<[1, 3]>>
  memref.dealloc %a : memref<2x3xf32>
  // CHECK: :[[@LINE+2]]:8: error: {{.*}} [use-after-free]
  // CHECK-NEXT: witness: call @faulty{{$}}
  %x = memref.load %t[%c0, %c0] : memref<3x2xf32, strided<[1, 3]>>
  return %x : f32
}
// CHECK: {{^}}faulty:
