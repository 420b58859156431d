// A cell may have no bits.
// RUN: bufx-lint %s | FileCheck %s
// CHECK: {{^}}proved:

func.func @f() {
  %d = memref.alloca() : memref<4xcomplex<i0>>
  return
}
