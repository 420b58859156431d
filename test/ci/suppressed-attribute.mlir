// An attribute survives passes and bytecode, and silences only its own rule.

// RUN: mlir-opt --cse --emit-bytecode %s -o %t.mlirbc
// RUN: bufx-lint %t.mlirbc | FileCheck %s
// RUN: bufx-lint --cse --lower-affine %s | FileCheck %s
// RUN: sed 's/"leak"/"double-free"/' %s | %exits(1) bufx-lint
// CHECK: passed: no new error, 1 suppressed

func.func @f(%x: f32) attributes {bufx.ignore = "leak"} {
  %a = memref.alloc() : memref<4xf32>
  affine.store %x, %a[0] : memref<4xf32>
  return
}
