// A callee frees the buffer that it finds in a global.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func private @use(memref<4xf32>)
memref.global "private" @slot : memref<memref<4xf32>> = uninitialized

func.func private @release() {
  %g = memref.get_global @slot : memref<memref<4xf32>>
  %a = memref.load %g[] : memref<memref<4xf32>>
  memref.dealloc %a : memref<4xf32>
  return
}

func.func @clean() {
  %g = memref.get_global @slot : memref<memref<4xf32>>
  %a = memref.alloc() : memref<4xf32>
  memref.store %a, %g[] : memref<memref<4xf32>>
  func.call @use(%a) : (memref<4xf32>) -> ()
  func.call @release() : () -> ()
  return
}

func.func @faulty() {
  %g = memref.get_global @slot : memref<memref<4xf32>>
  %a = memref.alloc() : memref<4xf32>
  memref.store %a, %g[] : memref<memref<4xf32>>
  func.call @release() : () -> ()
  // CHECK: :[[@LINE+2]]:3: error: {{.*}} [use-after-free]
  // CHECK-NEXT: witness: call @faulty{{$}}
  func.call @use(%a) : (memref<4xf32>) -> ()
  return
}
// CHECK: {{^}}faulty:
