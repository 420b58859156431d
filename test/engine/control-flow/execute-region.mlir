// The blocks of scf.execute_region pass buffers out like any others.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean(%c: i1) {
  %r = scf.execute_region -> memref<4xf32> {
    %a = memref.alloc() : memref<4xf32>
    cf.cond_br %c, ^keep, ^replace
  ^keep:
    scf.yield %a : memref<4xf32>
  ^replace:
    memref.dealloc %a : memref<4xf32>
    %b = memref.alloc() : memref<4xf32>
    scf.yield %b : memref<4xf32>
  }
  memref.dealloc %r : memref<4xf32>
  return
}

func.func @faulty(%c: i1) {
  %r = scf.execute_region -> memref<4xf32> {
    // CHECK: :[[@LINE+2]]:10: error: {{.*}} [leak]
    // CHECK-NEXT: witness: call @faulty with %c = false{{$}}
    %a = memref.alloc() : memref<4xf32>
    cf.cond_br %c, ^keep, ^replace
  ^keep:
    scf.yield %a : memref<4xf32>
  ^replace:
    %b = memref.alloc() : memref<4xf32>
    scf.yield %b : memref<4xf32>
  }
  memref.dealloc %r : memref<4xf32>
  return
}
// CHECK: {{^}}faulty:
