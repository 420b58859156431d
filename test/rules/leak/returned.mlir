// A returned buffer is the caller's, but one that is not picked is lost.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean(%c: i1) -> memref<4xf32> {
  %a = memref.alloc() : memref<4xf32>
  %b = memref.alloc() : memref<4xf32>
  %r = arith.select %c, %a, %b : memref<4xf32>
  scf.if %c {
    memref.dealloc %b : memref<4xf32>
  } else {
    memref.dealloc %a : memref<4xf32>
  }
  return %r : memref<4xf32>
}

func.func @faulty(%c: i1) -> memref<4xf32> {
  // CHECK: :[[@LINE+2]]:8: error: {{.*}} [leak]
  // CHECK-NEXT: witness: call @faulty with %c = false{{$}}
  %a = memref.alloc() : memref<4xf32>
  %b = memref.alloc() : memref<4xf32>
  %r = arith.select %c, %a, %b : memref<4xf32>
  scf.if %c {
    memref.dealloc %b : memref<4xf32>
  }
  return %r : memref<4xf32>
}
// CHECK: {{^}}faulty:
