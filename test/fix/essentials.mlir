// A repair that is proved is still dropped if it changes more than frees.
//
// One guess turns the yield's first flag round. As that is spelled `%no#0`, the
// edit to the text hits the second, which cures the leak too but is returned.
// RUN: %fixed | FileCheck %s

// CHECK: scf.yield %a, %no#0, %no :
// CHECK: bufferization.dealloc (%r#0 : memref<4xf32>) if (%c)
func.func @f(%c: i1, %in: memref<4xf32>) -> i1 {
  %yes = arith.constant true
  %no = arith.constant false
  %r:3 = scf.if %c -> (memref<4xf32>, i1, i1) {
    %a = memref.alloc() : memref<4xf32>
    scf.yield %a, %no#0, %no : memref<4xf32>, i1, i1
  } else {
    scf.yield %in, %no, %no : memref<4xf32>, i1, i1
  }
  memref.copy %r#0, %in : memref<4xf32> to memref<4xf32>
  %any = arith.ori %r#1, %r#2 : i1
  bufferization.dealloc (%r#0 : memref<4xf32>) if (%any)
  return %r#2 : i1
}
