// A witness does not divide by zero before it reaches the fault.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @f(%n: index, %out: memref<index>) {
  %c8 = arith.constant 8 : index
  %q = arith.divsi %c8, %n : index
  memref.store %q, %out[] : memref<index>
  // CHECK: :[[@LINE+2]]:8: error: {{.*}} [leak]
  // CHECK-NEXT: witness: call @f with %n = 1{{$}}
  %a = memref.alloc() : memref<4xf32>
  return
}
// CHECK: {{^}}faulty:
