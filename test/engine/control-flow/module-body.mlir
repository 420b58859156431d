// Ops in the body of the module are checked too.
// RUN: %exits(1) bufx-lint %s | FileCheck %s

%a = memref.alloc() : memref<4xf32>
memref.dealloc %a : memref<4xf32>
// CHECK: :[[@LINE+2]]:1: error: {{.*}} [double-free]
// CHECK: witness: run the module's own ops
memref.dealloc %a : memref<4xf32>
