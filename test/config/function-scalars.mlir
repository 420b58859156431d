// A modelled function's scalar results are inputs, and the buffers that its
// model leaves out follow the convention.

// RUN: echo 'functions: { try_get: { allocates: [0] } }' > %t.yaml
// RUN: %exits(1) bufx-lint --config=%t.yaml %s | %brief | FileCheck %s

func.func private @try_get(memref<f32>) -> (memref<f32>, i1)

func.func @f(%pool: memref<f32>) {
  // CHECK: :[[#@LINE+2]]:{{[0-9]+}}: error: {{.*}} [leak]
  // CHECK-NEXT: witness: {{.*}}try_get
  %a, %failed = call @try_get(%pool) : (memref<f32>) -> (memref<f32>, i1)
  scf.if %failed {
  } else {
    memref.dealloc %a : memref<f32>
  }
  return
}
