// A private function that nothing else calls is an entry.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func private @clean(%c: i1) {
  %false = arith.constant false
  %a = memref.alloc() : memref<4xf32>
  memref.dealloc %a : memref<4xf32>
  scf.if %c {
    func.call @clean(%false) : (i1) -> ()
  }
  return
}

func.func private @faulty(%c: i1) {
  %false = arith.constant false
  %a = memref.alloc() : memref<4xf32>
  memref.dealloc %a : memref<4xf32>
  // CHECK: :[[@LINE+2]]:3: error: {{.*}} [double-free]
  // CHECK-NEXT: witness: call @faulty with %c = false{{$}}
  memref.dealloc %a : memref<4xf32>
  scf.if %c {
    func.call @faulty(%false) : (i1) -> ()
  }
  return
}
// CHECK: {{^}}faulty:
