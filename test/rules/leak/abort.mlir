// A buffer that is still held when the program aborts is no leak.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean(%ok: i1) {
  %a = memref.alloc() : memref<4xf32>
  cf.assert %ok, "bad input"
  scf.if %ok {
    memref.dealloc %a : memref<4xf32>
  }
  return
}

func.func @faulty(%ok: i1) {
  // CHECK: :[[@LINE+2]]:8: error: {{.*}} [leak]
  // CHECK-NEXT: witness: call @faulty with %ok = false{{$}}
  %a = memref.alloc() : memref<4xf32>
  scf.if %ok {
    memref.dealloc %a : memref<4xf32>
  }
  return
}
// CHECK: {{^}}faulty:
