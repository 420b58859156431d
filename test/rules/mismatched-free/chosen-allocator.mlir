// The allocator follows the buffer through branches.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean(%device: i1) {
  %a = scf.if %device -> memref<4xf32> {
    %d = gpu.alloc () : memref<4xf32>
    scf.yield %d : memref<4xf32>
  } else {
    %h = memref.alloc() : memref<4xf32>
    scf.yield %h : memref<4xf32>
  }
  scf.if %device {
    gpu.dealloc %a : memref<4xf32>
  } else {
    memref.dealloc %a : memref<4xf32>
  }
  return
}

func.func @faulty(%device: i1) {
  %a = scf.if %device -> memref<4xf32> {
    %d = gpu.alloc () : memref<4xf32>
    scf.yield %d : memref<4xf32>
  } else {
    %h = memref.alloc() : memref<4xf32>
    scf.yield %h : memref<4xf32>
  }
  // CHECK: :[[@LINE+2]]:3: error: {{.*}} [mismatched-free]
  // CHECK-NEXT: witness: call @faulty with %device = true{{$}}
  memref.dealloc %a : memref<4xf32>
  return
}
// CHECK: {{^}}faulty:
