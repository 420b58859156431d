// An entry function must not return a freed buffer inside an async value.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f() -> !async.value<memref<4xf32>> {
  %t, %v = async.execute -> !async.value<memref<4xf32>> {
    %a = memref.alloc() : memref<4xf32>
    memref.dealloc %a : memref<4xf32>
    async.yield %a : memref<4xf32>
  }
  return %v : !async.value<memref<4xf32>>
}

// CHECK: {{^(faulty|unproved)}}:
