// An unknown region may run any number of times.
// RUN: %exits(3) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @f() {
  %a = memref.alloc() : memref<4xf32>
  // CHECK: :[[@LINE+1]]:3: unproved: {{.*}} [unknown-op]
  "pool.repeat"() ({
    memref.dealloc %a : memref<4xf32>
    "pool.end"() : () -> ()
  }) : () -> ()
  return
}
// CHECK: {{^}}unproved:
