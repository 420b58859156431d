// Each part is checked alone, and positions count from the start of the file.
// RUN: %exits(2) bufx-lint --split-input-file %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not=error:

func.func @f() {
  return
}

// -----

func.func @f() {
  // CHECK: :[[@LINE+1]]:18: error: {{.*}} [invalid-input]
  memref.dealloc %missing : memref<4xf32>
  return
}

// -----

func.func @f() {
  // CHECK: :[[@LINE+1]]:8: error: %a is never freed [leak]
  %a = memref.alloc() : memref<4xf32>
  return
}
