// RUN: bufx-lint --enable=missed-hoist %s | FileCheck %s --implicit-check-not=warning:
// RUN: bufx-lint %s | FileCheck %s --check-prefix=OFF
// OFF-NOT: missed-hoist

func.func @f(%A: memref<16xi32>, %B: memref<?xi32>, %n: index) {
  affine.for %i = 0 to %n {
    // CHECK: :[[@LINE+3]]:{{.*}} warning: %odd can be hoisted out of its loop [missed-hoist]
    // CHECK: :[[@LINE-2]]:{{.*}} note: it can stand just before this
    // The store touches only even cells.
    %odd = affine.load %A[3] : memref<16xi32>
    %written = affine.load %A[4] : memref<16xi32>
    %mayFault = affine.load %B[0] : memref<?xi32>
    affine.store %odd, %A[%i * 2] : memref<16xi32>
    // CHECK: :[[@LINE+2]]:{{.*}} warning: %t can be hoisted
    // CHECK: :[[@LINE+2]]:{{.*}} note: this then moves to just after it
    %t = memref.alloc() : memref<4xi32>
    memref.dealloc %t : memref<4xi32>
    %grows = memref.alloc(%i) : memref<?xi32>
    memref.dealloc %grows : memref<?xi32>
  }
  return
}
