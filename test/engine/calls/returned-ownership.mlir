// A callee says with a flag whether its result is new.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func private @get(%copy: i1, %a: memref<4xf32>) -> (memref<4xf32>, i1) {
  %r = scf.if %copy -> memref<4xf32> {
    %new = memref.alloc() : memref<4xf32>
    scf.yield %new : memref<4xf32>
  } else {
    scf.yield %a : memref<4xf32>
  }
  return %r, %copy : memref<4xf32>, i1
}

func.func @clean(%copy: i1) {
  %a = memref.alloca() : memref<4xf32>
  %r, %owned = func.call @get(%copy, %a) : (i1, memref<4xf32>) -> (memref<4xf32>, i1)
  scf.if %owned {
    memref.dealloc %r : memref<4xf32>
  }
  return
}

func.func @faulty(%copy: i1) {
  %a = memref.alloca() : memref<4xf32>
  %r, %owned = func.call @get(%copy, %a) : (i1, memref<4xf32>) -> (memref<4xf32>, i1)
  // CHECK: :[[@LINE+2]]:3: error: {{.*}} [invalid-free]
  // CHECK-NEXT: witness: call @faulty with %copy = false{{$}}
  memref.dealloc %r : memref<4xf32>
  return
}
// CHECK: {{^}}faulty:
