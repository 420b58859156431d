// A prefix does not apply to an op that declares its effects, nor to one that
// may be a terminator that hands its buffer on.

// RUN: echo 'ops: { "*": { borrows: all, regions: once } }' > %t.yaml
// RUN: %exits(3) bufx-lint --config=%t.yaml %s | FileCheck %s --implicit-check-not=error:

func.func @f() {
  %r = "accel.scope"() ({
    %a = memref.alloc() : memref<f32>
    // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: unproved: {{.*}} [unknown-op]
    "accel.yield"(%a) : (memref<f32>) -> ()
  }) : () -> memref<f32>
  memref.dealloc %r : memref<f32>
  return
}
