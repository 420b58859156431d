// RUN: split-file %s %t
// RUN: %exits(1) bufx-lint --before=%t/old.mlir %t/new.mlir | FileCheck %s
// CHECK: new.mlir:2:3: error: {{.*}}has 0 operands{{.*}} [invalid-ir]

// What cannot even be parsed is bad input.
// RUN: %exits(2) bufx-lint --before=%t/old.mlir %t/cut.mlir

//--- old.mlir
func.func @f(%x: i32) -> i32 {
  return %x : i32
}

//--- new.mlir
func.func @f(%x: i32) -> i32 {
  return
}

//--- cut.mlir
func.func @f(%x: i32) -> i32 {
