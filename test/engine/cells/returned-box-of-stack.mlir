// A stack buffer must not be returned inside a memref of memrefs.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f() -> memref<memref<4xf32>> {
  %box = memref.alloc() : memref<memref<4xf32>>
  %a = memref.alloca() : memref<4xf32>
  memref.store %a, %box[] : memref<memref<4xf32>>
  return %box : memref<memref<4xf32>>
}

// CHECK: {{^(faulty|unproved)}}:
