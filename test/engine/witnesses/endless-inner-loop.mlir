// On the one input that would free twice, the inner loop never ends.
// RUN: not bufx-lint --max-steps=1000000 %s | FileCheck %s

func.func @f(%step: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %m = memref.alloc() : memref<4xf32>
  scf.for %i = %c0 to %c8 step %c1 {
    %r = scf.while (%j = %c0) : (index) -> index {
      %go = arith.cmpi slt, %j, %c8 : index
      scf.condition(%go) %j : index
    } do {
    ^bb0(%j: index):
      %k = arith.addi %j, %step : index
      scf.yield %k : index
    }
  }
  %z = arith.cmpi eq, %step, %c0 : index
  scf.if %z {
    memref.dealloc %m : memref<4xf32>
  }
  memref.dealloc %m : memref<4xf32>
  return
}

// CHECK: unproved: {{.*}} [double-free]
// CHECK: {{^}}unproved:
