// A witness gives the results of a bodiless function in the order of the calls.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func private @coin() -> i1

func.func @f() {
  %a = memref.alloc() : memref<4xf32>
  %first = func.call @coin() : () -> i1
  %second = func.call @coin() : () -> i1
  %spare = arith.cmpi ule, %first, %second : i1
  scf.if %spare {
  } else {
    memref.dealloc %a : memref<4xf32>
  }
  // CHECK: :[[@LINE+2]]:3: error: {{.*}} [double-free]
  // CHECK-NEXT: witness: call @f; @coin returns true, false{{$}}
  memref.dealloc %a : memref<4xf32>
  return
}
// CHECK: {{^}}faulty:
