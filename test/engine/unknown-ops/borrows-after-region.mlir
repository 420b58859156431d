// An op may touch its operand after its region has freed it.
// RUN: echo 'ops: {pool.with: {regions: once, borrows: all}}' > %t.yaml
// RUN: %exits(3) bufx-lint --config=%t.yaml %s | FileCheck %s
// CHECK: unproved: {{.*}}[use-after-free]

func.func @f() {
  %a = memref.alloc() : memref<4xi32>
  "pool.with"(%a) ({
    memref.dealloc %a : memref<4xi32>
    "pool.end"() : () -> ()
  }) : (memref<4xi32>) -> ()
  return
}
