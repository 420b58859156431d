// The cell seems the same on the way back only because both sides change.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.alloc() : memref<4xf32>
  %x = memref.alloca() : memref<index>
  %y = memref.alloca() : memref<index>
  %p = memref.alloca() : memref<memref<index>>
  memref.store %c0, %x[] : memref<index>
  memref.store %c0, %y[] : memref<index>
  memref.store %x, %p[] : memref<memref<index>>
  scf.for %i = %c0 to %n step %c1 {
    %cur = memref.load %p[] : memref<memref<index>>
    %v = memref.load %cur[] : memref<index>
    memref.store %v, %y[] : memref<index>
    %k = memref.load %x[] : memref<index>
    %k1 = arith.addi %k, %c1 : index
    memref.store %k1, %x[] : memref<index>
    memref.store %y, %p[] : memref<memref<index>>
  }
  %cur = memref.load %p[] : memref<memref<index>>
  %a = memref.load %cur[] : memref<index>
  %b = memref.load %x[] : memref<index>
  %bad = arith.cmpi ne, %a, %b : index
  scf.if %bad {
    memref.dealloc %m : memref<4xf32>
  }
  memref.dealloc %m : memref<4xf32>
  return
}

// CHECK: error: {{.*}} [double-free]
// CHECK: witness: call @f with %n = 1
// CHECK: {{^}}faulty:
