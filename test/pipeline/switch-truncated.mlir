// Stock --convert-scf-to-cf cuts the selector of an scf.index_switch to 32 bits,
// so a large index takes a case that it does not equal.
// RUN: bufx-lint %s
// RUN: %exits(1) bufx-lint %s --convert-scf-to-cf --lifetimes-only | FileCheck %s
// CHECK: error: pass convert-scf-to-cf: {{.*}} [double-free]
// CHECK: witness: call @f with %arg0 = {{-?}}42949672{{[0-9][0-9]}}

func.func @f(%n: index) {
  %c1 = arith.constant 1 : index
  %a = memref.alloc() : memref<4xf32>
  scf.index_switch %n
  case 1 {
    memref.dealloc %a : memref<4xf32>
    scf.yield
  }
  default {
  }
  %other = arith.cmpi ne, %n, %c1 : index
  scf.if %other {
    memref.dealloc %a : memref<4xf32>
  }
  return
}
