// A function that runs out of steps is unproved, and costs only its own verdict.
// RUN: %exits(1) bufx-lint %s | FileCheck %s --check-prefix=ENOUGH
// RUN: %exits(1) bufx-lint --max-steps=1 %s | FileCheck %s --check-prefix=SHORT
// RUN: %exits(3) bufx-lint --max-steps=1 --disable=invalid-free %s

func.func @hard() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c200 = arith.constant 200 : index
  %true = arith.constant true
  %flags = memref.alloca() : memref<200xi1>
  scf.for %i = %c0 to %c200 step %c1 {
    memref.store %true, %flags[%i] : memref<200xi1>
  }
  scf.for %i = %c0 to %c200 step %c1 {
    %a = memref.alloc() : memref<4xf32>
    %owned = memref.load %flags[%i] : memref<200xi1>
    scf.if %owned {
      memref.dealloc %a : memref<4xf32>
    }
  }
  return
}

func.func @easy() {
  %a = memref.alloca() : memref<4xf32>
  memref.dealloc %a : memref<4xf32>
  return
}

// ENOUGH-NOT: unproved:
// ENOUGH: error: {{.*}} [invalid-free]
// SHORT: unproved: {{.*}}raise --max-steps [limit]
// SHORT: error: {{.*}} [invalid-free]
