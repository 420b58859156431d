// Only the thread that gets iteration zero frees its buffer.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %true = arith.constant true
  %false = arith.constant false
  omp.parallel {
    %mine = memref.alloca() : memref<2xi1>
    linalg.fill ins(%false : i1) outs(%mine : memref<2xi1>)
    %a = memref.alloc() : memref<4xf32>
    omp.wsloop {
      omp.loop_nest (%i) : index = (%c0) to (%c2) step (%c1) {
        memref.store %true, %mine[%i] : memref<2xi1>
        omp.yield
      }
    }
    %v = memref.load %mine[%c0] : memref<2xi1>
    scf.if %v {
      memref.dealloc %a : memref<4xf32>
    }
    omp.terminator
  }
  return
}

// CHECK: unproved: {{.*}} [leak]
// CHECK: {{^}}unproved:
