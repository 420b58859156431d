// Nothing orders a free in one iteration after the uses in the others.
// RUN: %exits(3) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func private @use(memref<4xf32>)

func.func @f() {
  %c3 = arith.constant 3 : index
  %a = memref.alloc() : memref<4xf32>
  affine.parallel (%i) = (0) to (4) {
    func.call @use(%a) : (memref<4xf32>) -> ()
    %last = arith.cmpi eq, %i, %c3 : index
    scf.if %last {
      // CHECK: :[[@LINE+1]]:7: unproved: {{.*}} [parallel-free]
      memref.dealloc %a : memref<4xf32>
    }
  }
  return
}
// CHECK: {{^}}unproved:
