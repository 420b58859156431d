// Such a cell has the size of its element.
// RUN: bufx-lint %s | FileCheck %s

func.func @f(%a: memref<4xvector<f32>>) {
  %m = memref.alloca() : memref<4xvector<f32>>
  memref.copy %a, %m : memref<4xvector<f32>> to memref<4xvector<f32>>
  return
}

// CHECK: {{^}}proved:
