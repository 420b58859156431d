// A leak does not hide the error that follows it.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func private @lose() {
  // CHECK: :[[@LINE+2]]:8: error: {{.*}} [leak]
  // CHECK-NEXT: witness: call @f{{$}}
  %a = memref.alloc() : memref<4xf32>
  return
}

func.func @f() {
  func.call @lose() : () -> ()
  %b = memref.alloc() : memref<4xf32>
  memref.dealloc %b : memref<4xf32>
  // CHECK: :[[@LINE+2]]:3: error: {{.*}} [double-free]
  // CHECK-NEXT: witness: call @f{{$}}
  memref.dealloc %b : memref<4xf32>
  return
}
// CHECK: {{^}}faulty:
