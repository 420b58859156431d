// A ring of slots that transfers fill two iterations ahead, for any length.

// RUN: split-file %s %t
// RUN: sed 's/SLOTS/3/g' %t/new.mlir | bufx-lint --before=%t/old.mlir - | FileCheck %s
// CHECK: proved: behaves as before

// RUN: sed 's/SLOTS/2/g' %t/new.mlir | %exits(1) bufx-lint --before=%t/old.mlir - \
// RUN:   | FileCheck %s --check-prefix=SHORT
// SHORT: error: {{.*}} [in-flight]
// SHORT: witness: call @f with %n = 3

// RUN: sed 's/SLOTS/3/g; /dma_wait/d' %t/new.mlir | %exits(1) bufx-lint --before=%t/old.mlir - \
// RUN:   | FileCheck %s --check-prefix=UNAWAITED
// UNAWAITED: error: {{.*}} [in-flight]

// One argument's cells may be in flight while another's are written.
// RUN: sed 's/SLOTS/3/g' %t/new.mlir | not bufx-lint --args-may-alias --before=%t/old.mlir -

//--- old.mlir
func.func @f(%A: memref<?xi32>, %B: memref<?xi32>, %n: index) {
  affine.for %i = 0 to %n {
    %v = affine.load %A[%i] : memref<?xi32>
    affine.store %v, %B[%i] : memref<?xi32>
  }
  return
}

//--- new.mlir
func.func @f(%A: memref<?xi32>, %B: memref<?xi32>, %n: index) {
  %c1 = arith.constant 1 : index
  %ring = memref.alloc() : memref<SLOTSxi32, 1>
  %tags = memref.alloc() : memref<SLOTSxi32>
  affine.for %i = 0 to affine_map<()[s0] -> (s0 + 2)>()[%n] {
    affine.if affine_set<(d0)[s0] : (s0 - d0 - 1 >= 0)>(%i)[%n] {
      affine.dma_start %A[%i], %ring[%i mod SLOTS], %tags[%i mod SLOTS], %c1 : memref<?xi32>, memref<SLOTSxi32, 1>, memref<SLOTSxi32>
    }
    affine.if affine_set<(d0) : (d0 - 2 >= 0)>(%i) {
      affine.dma_wait %tags[(%i - 2) mod SLOTS], %c1 : memref<SLOTSxi32>
      %v = affine.load %ring[(%i - 2) mod SLOTS] : memref<SLOTSxi32, 1>
      affine.store %v, %B[%i - 2] : memref<?xi32>
    }
  }
  memref.dealloc %tags : memref<SLOTSxi32>
  memref.dealloc %ring : memref<SLOTSxi32, 1>
  return
}
