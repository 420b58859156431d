// Nothing says who owns the result of an op that declares nothing.
// RUN: %exits(3) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @f() {
  // CHECK: :[[@LINE+1]]:8: unproved: {{.*}} [unknown-op]
  %a = "pool.get"() : () -> memref<4xf32>
  return
}
// CHECK: {{^}}unproved:
