// IR that parses but fails the verifier is invalid, not faulty.
// RUN: %exits(2) bufx-lint %s | FileCheck %s

func.func @f() {
  // CHECK: :[[@LINE+1]]:3: error: {{.*}}does not dominate{{.*}} [invalid-input]
  memref.dealloc %a : memref<4xf32>
  %a = memref.alloc() : memref<4xf32>
  return
}
