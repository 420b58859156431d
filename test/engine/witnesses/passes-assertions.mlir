// A witness gets past the assertions on its way.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @f(%n: index) {
  %c10 = arith.constant 10 : index
  %ok = arith.cmpi sge, %n, %c10 : index
  cf.assert %ok, "too small"
  // CHECK: :[[@LINE+2]]:8: error: {{.*}} [leak]
  // CHECK-NEXT: witness: call @f with %n = 10{{$}}
  %a = memref.alloc() : memref<4xf32>
  return
}
// CHECK: {{^}}faulty:
