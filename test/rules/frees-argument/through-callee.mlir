// A private function may free its argument, unless that is an entry's too.
// RUN: bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func private @release(%a: memref<4xf32>) {
  // CHECK: :[[@LINE+2]]:3: warning: {{.*}} [frees-argument]
  // CHECK-NEXT: witness: call @faulty{{$}}
  memref.dealloc %a : memref<4xf32>
  return
}

func.func @clean(%given: memref<4xf32>) {
  %own = memref.alloc() : memref<4xf32>
  func.call @release(%own) : (memref<4xf32>) -> ()
  return
}

func.func @faulty(%given: memref<4xf32>) {
  func.call @release(%given) : (memref<4xf32>) -> ()
  return
}
// CHECK: {{^}}proved:
