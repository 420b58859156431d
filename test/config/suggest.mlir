// RUN: %exits(3) bufx-lint %s | FileCheck %s --check-prefix=NOTE
// NOTE-DAG: note: say what it does in .bufx-lint.yaml, such as `ops: { accel.repeat: { regions: loop } }`
// NOTE-DAG: note: say which in .bufx-lint.yaml: `functions: { make: { allocates: [0] } }`, or `lends`

// RUN: bufx-lint --suggest-models %s > %t.yaml
// RUN: FileCheck %s --match-full-lines < %t.yaml
// CHECK:      functions:
// CHECK-NEXT:   make: { allocates: [0] }
// CHECK-NEXT: ops:
// CHECK-NEXT:   "accel.odd: name": { borrows: all }
// CHECK-NEXT:   accel.copy: { allocates: [1], borrows: all }
// CHECK-NEXT:   accel.repeat: { regions: loop }
// CHECK-NOT:  {{.}}

// The file loads, and leaves nothing open.
// RUN: %exits(1) bufx-lint --config=%t.yaml %s | FileCheck %s --check-prefix=USED --implicit-check-not=unproved
// USED: error: %r is never freed [leak]
// RUN: bufx-lint --config=%t.yaml --suggest-models %s | FileCheck %s --check-prefix=NONE
// NONE: # No op or function lacks a model.

// RUN: %exits(2) bufx-lint --suggest-models %t.missing 2>&1 > /dev/null | FileCheck %s --check-prefix=BAD
// BAD: .missing: error: cannot read the file

func.func private @make() -> memref<f32>

func.func @f(%m: memref<f32>) {
  "accel.repeat"() ({
    %c:2 = "accel.copy"(%m) : (memref<f32>) -> (i1, memref<f32>)
    "accel.odd: name"(%c#1) : (memref<f32>) -> ()
    memref.dealloc %c#1 : memref<f32>
    "accel.end"() : () -> ()
  }) : () -> ()
  return
}

func.func @g() {
  %r = call @make() : () -> memref<f32>
  return
}
