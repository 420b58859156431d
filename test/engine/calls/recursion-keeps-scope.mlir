// A stack buffer keeps its scope when a recursion hands it back.
// RUN: %exits(1) bufx-lint %s | FileCheck %s

func.func private @use(memref<4xf32>)
func.func private @id(%n: index, %a: memref<4xf32>) -> memref<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %z = arith.cmpi sle, %n, %c0 : index
  %r = scf.if %z -> memref<4xf32> {
    scf.yield %a : memref<4xf32>
  } else {
    %m = arith.subi %n, %c1 : index
    %q = func.call @id(%m, %a) : (index, memref<4xf32>) -> memref<4xf32>
    scf.yield %q : memref<4xf32>
  }
  return %r : memref<4xf32>
}

func.func @f(%n: index) {
  %r = memref.alloca_scope -> memref<4xf32> {
    %x = memref.alloca() : memref<4xf32>
    %y = func.call @id(%n, %x) : (index, memref<4xf32>) -> memref<4xf32>
    memref.alloca_scope.return %y : memref<4xf32>
  }
  // CHECK: :[[@LINE+2]]:3: error: {{.*}} [stack-escape]
  // CHECK: witness: call @f with %n = 0
  func.call @use(%r) : (memref<4xf32>) -> ()
  return
}
