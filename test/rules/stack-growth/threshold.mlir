// A bounded total is reported only above 1 MiB.
// RUN: bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func private @use(memref<4xf32>)

func.func @clean() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c65536 = arith.constant 65536 : index
  scf.for %i = %c0 to %c65536 step %c1 {
    %a = memref.alloca() : memref<4xf32>
    func.call @use(%a) : (memref<4xf32>) -> ()
  }
  return
}

func.func @faulty() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c65537 = arith.constant 65537 : index
  scf.for %i = %c0 to %c65537 step %c1 {
    // CHECK: :[[@LINE+1]]:10: warning: {{.*}} [stack-growth]
    %a = memref.alloca() : memref<4xf32>
    func.call @use(%a) : (memref<4xf32>) -> ()
  }
  return
}
// CHECK: {{^}}proved:
