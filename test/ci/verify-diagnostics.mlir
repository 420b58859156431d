// RUN: bufx-lint --split-input-file --verify-diagnostics %s 2>&1 | count 0

// RUN: %exits(1) bufx-lint --split-input-file --verify-diagnostics=only-expected --disable=double-free %s 2>&1 | FileCheck %s --check-prefix=MISSING
// MISSING: error: expected error "is freed twice" was not produced

// RUN: %exits(1) bufx-lint --verify-diagnostics %S/Inputs/project/old/leaks.mlir 2>&1 | FileCheck %s --check-prefix=EXTRA
// RUN: bufx-lint --verify-diagnostics=only-expected %S/Inputs/project/old/leaks.mlir
// EXTRA: leaks.mlir:2:12: error: unexpected error: %first is never freed
// RUN: %exits(2) bufx-lint --verify-diagnostics=only-expected %t.missing

func.func @twice() {
  // expected-note @below {{is allocated here}}
  %a = memref.alloc() : memref<4xf32>
  memref.dealloc %a : memref<4xf32> // expected-note {{first freed}}
  // expected-error @+2 {{is freed twice}}
  // expected-note-re @+1 {{witness: call @{{.*}}}}
  memref.dealloc %a : memref<4xf32>
  return
}

// -----

func.func @lowered(%p: !llvm.ptr) {
  // expected-warning @+1 {{unproved: llvm.call manages memory}}
  llvm.call @free(%p) : (!llvm.ptr) -> ()
  return
}
llvm.func @free(!llvm.ptr)
