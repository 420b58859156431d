// Two frees are safe only if their conditions exclude each other.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean(%p: i1, %q: i1) {
  %true = arith.constant true
  %a = memref.alloc() : memref<4xf32>
  %not = arith.xori %p, %true : i1
  scf.if %p {
    memref.dealloc %a : memref<4xf32>
  }
  scf.if %not {
    memref.dealloc %a : memref<4xf32>
  }
  return
}

func.func @faulty(%p: i1, %q: i1) {
  %true = arith.constant true
  %a = memref.alloc() : memref<4xf32>
  %not = arith.xori %p, %true : i1
  %second = arith.ori %not, %q : i1
  scf.if %p {
    memref.dealloc %a : memref<4xf32>
  }
  scf.if %second {
    // CHECK: :[[@LINE+2]]:5: error: {{.*}} [double-free]
    // CHECK-NEXT: witness: call @faulty with %p = true, %q = true{{$}}
    memref.dealloc %a : memref<4xf32>
  }
  return
}
// CHECK: {{^}}faulty:
