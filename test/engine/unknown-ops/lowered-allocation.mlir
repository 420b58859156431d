// Allocation that is already lowered is not followed.
// RUN: %exits(3) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

llvm.func @malloc(i64) -> !llvm.ptr

func.func @f(%size: i64) {
  // CHECK: :[[@LINE+1]]:8: unproved: {{.*}} [lowered-allocation]
  %p = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
  return
}
// CHECK: {{^}}unproved:
