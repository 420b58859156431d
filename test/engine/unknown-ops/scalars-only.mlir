// An unknown op without buffers or regions does not stop a proof.
// RUN: bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @f() {
  %a = memref.alloc() : memref<4xf32>
  %c = "device.ready"() : () -> i1
  scf.if %c {
    memref.dealloc %a : memref<4xf32>
  } else {
    memref.dealloc %a : memref<4xf32>
  }
  return
}
// CHECK: {{^}}proved:
