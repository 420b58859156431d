// Both arguments may be one buffer in a function that is summarized.
// RUN: bufx-lint %s
// RUN: %exits(3) bufx-lint --args-may-alias %s | FileCheck %s
// CHECK: unproved: {{.*}}[double-free]

func.func private @release(%x: memref<4xf32>, %y: memref<4xf32>, %again: i1) {
  %false = arith.constant false
  scf.if %again {
    func.call @release(%y, %x, %false) : (memref<4xf32>, memref<4xf32>, i1) -> ()
  } else {
    memref.dealloc %x : memref<4xf32>
    memref.dealloc %y : memref<4xf32>
  }
  return
}

func.func @f(%x: memref<4xf32>, %y: memref<4xf32>, %again: i1) {
  call @release(%x, %y, %again) : (memref<4xf32>, memref<4xf32>, i1) -> ()
  return
}
