// Names, locations and source lines cannot send commands to a terminal, or
// start a line of the report. `tr` turns each tilde into an escape character.
// RUN: tr '\176' '\033' < %s > %t.mlir
// RUN: %exits(1) bufx-lint %t.mlir | FileCheck %s
// RUN: %exits(1) bufx-lint --format=json %t.mlir | %python -m json.tool \
// RUN:   | FileCheck %s --check-prefix=JSON

func.func @"f\1B[31m\0Aproved"() {
  %a = memref.alloc() : memref<4xf32> loc("m\1B.py":3:4) // ~[2J
  return
}

// CHECK: %a = memref.alloc(){{.*}} // \1B[2J
// CHECK: note: this op comes from m\1B.py:3:4
// CHECK: witness: call @f\1B[31m\0Aproved
// JSON: "function": "f\u001b[31m\nproved"
