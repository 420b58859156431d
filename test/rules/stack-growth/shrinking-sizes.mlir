// Each iteration adds a size of its own.
// RUN: %exits(1) bufx-lint --error=stack-growth %s | FileCheck %s
// CHECK: error: {{.*}}[stack-growth]

func.func @f() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 1000 : index
  %left = memref.alloca() : memref<index>
  memref.store %n, %left[] : memref<index>
  scf.for %i = %c0 to %n step %c1 {
    %k = memref.load %left[] : memref<index>
    %a = memref.alloca(%k) : memref<?xf32>
    %l = arith.subi %k, %c1 : index
    memref.store %l, %left[] : memref<index>
  }
  return
}
