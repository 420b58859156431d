// Views that became positions under dynamic strides still name the same cells, unless an offset
// takes the wrong stride.

// RUN: mlir-opt %s --expand-strided-metadata -o %t
// RUN: bufx-lint --before=%s %t
// RUN: sed 's/%%a\[%%i, %%j\]/%%a[%%j, %%i]/' %s | mlir-opt --expand-strided-metadata -o %t
// RUN: %exits(1) bufx-lint --format=json --before=%s %t | grep '"function"' | FileCheck %s

!tile = memref<?x4xf32, strided<[?, 1], offset: ?>>
!strided = memref<?x?xf32, strided<[?, ?], offset: ?>>
!row = memref<?xf32, strided<[?], offset: ?>>

// CHECK: "dynamic_sizes"
func.func @dynamic_sizes(%a: memref<?x?xf32>, %i: index, %j: index, %n: index, %v: f32) {
  %tile = memref.subview %a[%i, %j] [%n, 4] [1, 1] : memref<?x?xf32> to !tile
  linalg.fill ins(%v : f32) outs(%tile : !tile)
  return
}

// CHECK: "dynamic_strides"
func.func @dynamic_strides(%a: !strided, %i: index, %j: index, %n: index, %v: f32) {
  %row = memref.subview %a[%i, %j] [1, %n] [1, 2] : !strided to !row
  linalg.fill ins(%v : f32) outs(%row : !row)
  return
}
