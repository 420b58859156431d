// The loop is left for the abort on every input that would reach the free.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[invalid-free]

func.func private @abort()
func.func @f(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %stack = memref.alloca() : memref<4xf32>
  cf.br ^head(%c0 : index)
^head(%i: index):
  %more = arith.cmpi slt, %i, %n : index
  cf.cond_br %more, ^body, ^done
^body:
  %bad = arith.cmpi eq, %i, %c4 : index
  cf.cond_br %bad, ^trap, ^next
^next:
  %j = arith.addi %i, %c1 : index
  cf.br ^head(%j : index)
^trap:
  func.call @abort() : () -> ()
  llvm.unreachable
^done:
  %big = arith.cmpi sgt, %n, %c4 : index
  scf.if %big {
    memref.dealloc %stack : memref<4xf32>
  }
  return
}
