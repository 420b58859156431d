// An op that declares nothing may free or keep its operand, so no leak is
// claimed.
// RUN: %exits(3) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @f() {
  %a = memref.alloc() : memref<4xf32>
  // CHECK: :[[@LINE+1]]:3: unproved: {{.*}} [unknown-op]
  "pool.put"(%a) : (memref<4xf32>) -> ()
  return
}
// CHECK: {{^}}unproved:
