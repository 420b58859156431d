// The loop's terminator does not say that control may go round again.
// RUN: not bufx-lint %s | FileCheck %s

#S = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
func.func @f(%t: tensor<8xf32, #S>) {
  %s = sparse_tensor.extract_iteration_space %t lvls = 0 : tensor<8xf32, #S> -> !sparse_tensor.iter_space<#S, lvls = 0>
  %a = memref.alloc() : memref<4xf32>
  %flag = memref.alloca() : memref<i1>
  %true = arith.constant true
  %false = arith.constant false
  memref.store %true, %flag[] : memref<i1>
  sparse_tensor.iterate %it in %s : !sparse_tensor.iter_space<#S, lvls = 0> {
    memref.dealloc %a : memref<4xf32>
    memref.store %false, %flag[] : memref<i1>
  }
  %v = memref.load %flag[] : memref<i1>
  scf.if %v {
    memref.dealloc %a : memref<4xf32>
  }
  return
}

// CHECK: unproved: {{.*}} [double-free]
// CHECK: {{^}}unproved:
