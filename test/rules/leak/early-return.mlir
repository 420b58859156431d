// Every return must come after a free.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean(%c: i1) {
  %a = memref.alloc() : memref<4xf32>
  cf.cond_br %c, ^early, ^late
^early:
  memref.dealloc %a : memref<4xf32>
  return
^late:
  memref.dealloc %a : memref<4xf32>
  return
}

func.func @faulty(%c: i1) {
  // CHECK: :[[@LINE+2]]:8: error: {{.*}} [leak]
  // CHECK-NEXT: witness: call @faulty with %c = true{{$}}
  %a = memref.alloc() : memref<4xf32>
  cf.cond_br %c, ^early, ^late
^early:
  return
^late:
  memref.dealloc %a : memref<4xf32>
  return
}
// CHECK: {{^}}faulty:
