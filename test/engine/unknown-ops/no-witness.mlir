// A fault that depends on an unknown op's result has no witness, so is
// unproved.
// RUN: %exits(3) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @f() {
  // CHECK: :[[@LINE+1]]:8: unproved: {{.*}} [leak]
  %a = memref.alloc() : memref<4xf32>
  %c = "device.ready"() : () -> i1
  scf.if %c {
    memref.dealloc %a : memref<4xf32>
  }
  return
}
// CHECK: {{^}}unproved:
