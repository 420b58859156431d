// The freed buffer reaches the use only after four levels of recursion.
// RUN: %exits(1) bufx-lint %s | FileCheck %s

func.func private @use(memref<4xf32>)
func.func private @r(%n: index, %a: memref<4xf32>, %b: memref<4xf32>, %c: memref<4xf32>, %d: memref<4xf32>, %e: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %z = arith.cmpi sle, %n, %c0 : index
  scf.if %z {
    // CHECK: :[[@LINE+2]]:5: error: {{.*}} [use-after-free]
    // CHECK: witness: call @f with %n = 4
    func.call @use(%a) : (memref<4xf32>) -> ()
  } else {
    %m = arith.subi %n, %c1 : index
    func.call @r(%m, %b, %c, %d, %e, %a) : (index, memref<4xf32>, memref<4xf32>, memref<4xf32>, memref<4xf32>, memref<4xf32>) -> ()
  }
  return
}

func.func @f(%n: index) {
  %a = memref.alloc() : memref<4xf32>
  %b = memref.alloc() : memref<4xf32>
  memref.dealloc %b : memref<4xf32>
  func.call @r(%n, %a, %a, %a, %a, %b) : (index, memref<4xf32>, memref<4xf32>, memref<4xf32>, memref<4xf32>, memref<4xf32>) -> ()
  memref.dealloc %a : memref<4xf32>
  return
}
