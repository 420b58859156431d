// A callee releases its stack when it returns.
// RUN: bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func private @use(memref<4xf32>)

func.func private @scratch() {
  %a = memref.alloca() : memref<4xf32>
  func.call @use(%a) : (memref<4xf32>) -> ()
  return
}

func.func @clean(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    func.call @scratch() : () -> ()
  }
  return
}

func.func @faulty(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    // CHECK: :[[@LINE+1]]:10: warning: {{.*}} [stack-growth]
    %a = memref.alloca() : memref<4xf32>
  }
  return
}
// CHECK: {{^}}proved:
