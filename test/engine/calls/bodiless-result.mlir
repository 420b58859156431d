// The result of a bodiless function may be given or lent, so keeping it is
// unproved.
// RUN: %exits(3) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func private @make() -> memref<4xf32>

func.func @freed() {
  %a = func.call @make() : () -> memref<4xf32>
  memref.dealloc %a : memref<4xf32>
  return
}

func.func @kept() {
  // CHECK: :[[@LINE+1]]:8: unproved: {{.*}} [external-result]
  %a = func.call @make() : () -> memref<4xf32>
  return
}
// CHECK: {{^}}unproved:
