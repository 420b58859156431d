// A cancellation jumps past the free.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[unknown-op]

func.func @f(%c: i1) {
  omp.parallel {
    %m = memref.alloc() : memref<4xf32>
    omp.cancel cancellation_construct_type(parallel) if(%c)
    memref.dealloc %m : memref<4xf32>
    omp.terminator
  }
  return
}
