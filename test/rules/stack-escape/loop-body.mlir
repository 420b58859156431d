// The end of a loop's body releases no stack, so its alloca is still alive.
// RUN: bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func private @use(memref<4xf32>)

func.func @f() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %first = memref.alloca() : memref<4xf32>
  %last = scf.for %i = %c0 to %c4 step %c1 iter_args(%old = %first) -> memref<4xf32> {
    %new = memref.alloca() : memref<4xf32>
    func.call @use(%old) : (memref<4xf32>) -> ()
    scf.yield %new : memref<4xf32>
  }
  func.call @use(%last) : (memref<4xf32>) -> ()
  return
}
// CHECK: {{^}}proved:
