// The cell seems the same on the way back only because both sides change.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = arith.constant true
  %f = arith.constant false
  %m = memref.alloc() : memref<4xf32>
  %x = memref.alloca() : memref<i1>
  %y = memref.alloca() : memref<i1>
  %p = memref.alloca() : memref<memref<i1>>
  memref.store %f, %x[] : memref<i1>
  memref.store %f, %y[] : memref<i1>
  memref.store %x, %p[] : memref<memref<i1>>
  scf.for %i = %c0 to %n step %c1 {
    %cur = memref.load %p[] : memref<memref<i1>>
    %v = memref.load %cur[] : memref<i1>
    memref.store %v, %y[] : memref<i1>
    memref.store %t, %x[] : memref<i1>
    memref.store %y, %p[] : memref<memref<i1>>
  }
  %cur = memref.load %p[] : memref<memref<i1>>
  %a = memref.load %cur[] : memref<i1>
  %b = memref.load %x[] : memref<i1>
  %bad = arith.xori %a, %b : i1
  scf.if %bad {
    memref.dealloc %m : memref<4xf32>
  }
  memref.dealloc %m : memref<4xf32>
  return
}

// CHECK: error: {{.*}} [double-free]
// CHECK: witness: call @f with %n = 1
// CHECK: {{^}}faulty:
