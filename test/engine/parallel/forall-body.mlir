// The body of scf.forall uses buffers from outside.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func private @use(memref<4xf32>)

func.func @clean() {
  %a = memref.alloc() : memref<4xf32>
  scf.forall (%i) in (4) {
    func.call @use(%a) : (memref<4xf32>) -> ()
  }
  memref.dealloc %a : memref<4xf32>
  return
}

func.func @faulty() {
  %a = memref.alloc() : memref<4xf32>
  memref.dealloc %a : memref<4xf32>
  scf.forall (%i) in (4) {
    // CHECK: :[[@LINE+2]]:5: error: {{.*}} [use-after-free]
    // CHECK-NEXT: witness: call @faulty{{$}}
    func.call @use(%a) : (memref<4xf32>) -> ()
  }
  return
}
// CHECK: {{^}}faulty:
