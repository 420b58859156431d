// RUN: %exits(1) bufx-lint --split-input-file %s > %t
// RUN: %brief %t | FileCheck %s --implicit-check-not=error: --implicit-check-not=unproved:

func.func @freed_in_every_iteration() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  omp.parallel {
    omp.wsloop {
      omp.loop_nest (%i) : index = (%c0) to (%c4) step (%c1) {
        %a = memref.alloc() : memref<4xf32>
        %inside = arith.cmpi slt, %i, %c4 : index
        scf.if %inside {
          memref.dealloc %a : memref<4xf32>
        }
        omp.yield
      }
    }
    omp.terminator
  }
  return
}

// -----

func.func @inclusive_bound() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  omp.parallel {
    omp.wsloop {
      omp.loop_nest (%i) : index = (%c0) to (%c4) inclusive step (%c1) {
        // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}} [leak]
        %a = memref.alloc() : memref<4xf32>
        %inside = arith.cmpi slt, %i, %c4 : index
        scf.if %inside {
          memref.dealloc %a : memref<4xf32>
        }
        omp.yield
      }
    }
    omp.terminator
  }
  return
}
