// Three allocas pass the limit only together.
// RUN: %exits(1) bufx-lint --error=stack-growth %s | FileCheck %s
// CHECK: error: {{.*}}[stack-growth]

func.func @f() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 1000 : index
  scf.for %i = %c0 to %n step %c1 {
    %a = memref.alloca() : memref<256xf32>
    %b = memref.alloca() : memref<256xf32>
    %c = memref.alloca() : memref<256xf32>
  }
  return
}
