// How the functions and globals of two modules pair up.

// DEFINE: %{compare} = bufx-lint --before=%s -
// RUN: bufx-lint --before=%s %s | FileCheck %s --check-prefix=SAME
// RUN: mlir-opt %s --symbol-dce | %{compare} | FileCheck %s --check-prefix=SAME
// SAME: proved: behaves as before

// A private function is seen through its caller, even one that did not change.
// RUN: sed 's/arith.addi/arith.subi/' %s | %exits(1) %{compare} | FileCheck %s --check-prefix=CALLEE
// CALLEE: error: result 0 ends as {{.*}} [contents]
// CALLEE: witness: call @entry

// RUN: sed 's/arith.addi/arith.subi/' %s | %{compare} --lifetimes-only | FileCheck %s --check-prefix=LIFE
// LIFE: proved: no new lifetime error

// RUN: sed 's/arith.addi/arith.subi/' %s | %exits(3) %{compare} --disable=contents

// RUN: sed 's/dense<5>/dense<6>/' %s | %exits(3) %{compare} | FileCheck %s --check-prefix=GLOBAL
// GLOBAL: unproved: memref.global {{.*}} [not-compared]

// RUN: sed 's/0x0400000007/0x0400000008/' %s | %exits(3) %{compare} | FileCheck %s --check-prefix=GLOBAL

// RUN: sed 's/@entry/@renamed/' %s | %exits(3) %{compare} | FileCheck %s --check-prefix=GONE
// GONE: unproved: func.func is no longer defined [not-compared]

// RUN: sed 's/%%x: i32) -> i32 {$/%%x: i32, %%y: i32) -> i32 {/' %s | %exits(3) %{compare} \
// RUN:   | FileCheck %s --check-prefix=SIGNATURE
// SIGNATURE: unproved: func.func has another signature than before [not-compared]

// RUN: sed 's/arith.addi/arith.subi/' %s | %exits(3) %{compare} --max-steps=100 \
// RUN:   | FileCheck %s --check-prefix=LIMIT
// LIMIT: unproved: {{.*}} raise --max-steps [limit]

// RUN: %exits(2) bufx-lint --before=%s %s %s
// RUN: %exits(2) bufx-lint --before=%t.missing %s

memref.global "private" @offset : memref<i32> = dense<5>
memref.global constant @table : memref<1xi32> = dense_resource<table>

func.func private @unused() {
  return
}

func.func private @shift(%v: i32) -> i32 {
  %offset = memref.get_global @offset : memref<i32>
  %by = memref.load %offset[] : memref<i32>
  %r = arith.addi %v, %by : i32
  return %r : i32
}

func.func @entry(%x: i32) -> i32 {
  %r = call @shift(%x) : (i32) -> i32
  return %r : i32
}

{-# dialect_resources: { builtin: { table: "0x0400000007000000" } } #-}
