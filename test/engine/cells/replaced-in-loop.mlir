// A loop keeps its current buffer in a cell.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %box = memref.alloca() : memref<memref<4xf32>>
  %first = memref.alloc() : memref<4xf32>
  memref.store %first, %box[] : memref<memref<4xf32>>
  scf.for %i = %c0 to %n step %c1 {
    %old = memref.load %box[] : memref<memref<4xf32>>
    memref.dealloc %old : memref<4xf32>
    %new = memref.alloc() : memref<4xf32>
    memref.store %new, %box[] : memref<memref<4xf32>>
  }
  %last = memref.load %box[] : memref<memref<4xf32>>
  memref.dealloc %last : memref<4xf32>
  return
}

func.func @faulty(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %box = memref.alloca() : memref<memref<4xf32>>
  // CHECK: :[[@LINE+2]]:12: error: {{.*}} [leak]
  // CHECK-NEXT: witness: call @faulty with %n = 1{{$}}
  %first = memref.alloc() : memref<4xf32>
  memref.store %first, %box[] : memref<memref<4xf32>>
  scf.for %i = %c0 to %n step %c1 {
    %new = memref.alloc() : memref<4xf32>
    memref.store %new, %box[] : memref<memref<4xf32>>
  }
  %last = memref.load %box[] : memref<memref<4xf32>>
  memref.dealloc %last : memref<4xf32>
  return
}
// CHECK: {{^}}faulty:
