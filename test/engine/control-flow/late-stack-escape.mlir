// The stack buffer of one late iteration leaves the scope around the loop.
// RUN: %exits(1) bufx-lint %s | FileCheck %s

func.func private @use(memref<4xf32>)
func.func @f(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c200 = arith.constant 200 : index
  %s = memref.alloca() : memref<4xf32>
  %q = memref.alloca_scope -> memref<4xf32> {
    %r = scf.for %i = %c0 to %n step %c1 iter_args(%p = %s) -> memref<4xf32> {
      %a = memref.alloca() : memref<4xf32>
      %l = arith.cmpi eq, %i, %c200 : index
      %x = arith.select %l, %a, %p : memref<4xf32>
      scf.yield %x : memref<4xf32>
    }
    memref.alloca_scope.return %r : memref<4xf32>
  }
  // CHECK: :[[@LINE+2]]:3: error: {{.*}} [stack-escape]
  // CHECK: witness: call @f with %n = 201
  func.call @use(%q) : (memref<4xf32>) -> ()
  return
}
