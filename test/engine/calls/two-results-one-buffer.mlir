// Two results of a recursion may be one buffer.
// RUN: %exits(1) bufx-lint %s | FileCheck %s

func.func private @g(%n: index) -> (memref<4xf32>, memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %z = arith.cmpi sgt, %n, %c0 : index
  %r:2 = scf.if %z -> (memref<4xf32>, memref<4xf32>) {
    %m = arith.subi %n, %c1 : index
    %q:2 = func.call @g(%m) : (index) -> (memref<4xf32>, memref<4xf32>)
    memref.dealloc %q#1 : memref<4xf32>
    scf.yield %q#0, %q#0 : memref<4xf32>, memref<4xf32>
  } else {
    %a = memref.alloc() : memref<4xf32>
    %b = memref.alloc() : memref<4xf32>
    scf.yield %a, %b : memref<4xf32>, memref<4xf32>
  }
  return %r#0, %r#1 : memref<4xf32>, memref<4xf32>
}

func.func @f(%n: index) {
  %a, %b = func.call @g(%n) : (index) -> (memref<4xf32>, memref<4xf32>)
  // CHECK: :[[@LINE+2]]:3: error: {{.*}} [double-free]
  // CHECK: witness: call @f with %n = 2
  memref.dealloc %a : memref<4xf32>
  memref.dealloc %b : memref<4xf32>
  return
}
