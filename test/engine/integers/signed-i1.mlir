// As a signed number, true is -1.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean(%c: i1) {
  %zero = arith.constant 0 : i32
  %a = memref.alloc() : memref<4xf32>
  %wide = arith.extui %c : i1 to i32
  %ok = arith.cmpi sge, %wide, %zero : i32
  scf.if %ok {
    memref.dealloc %a : memref<4xf32>
  }
  return
}

func.func @faulty(%c: i1) {
  %zero = arith.constant 0 : i32
  // CHECK: :[[@LINE+2]]:8: error: {{.*}} [leak]
  // CHECK-NEXT: witness: call @faulty with %c = true{{$}}
  %a = memref.alloc() : memref<4xf32>
  %wide = arith.extsi %c : i1 to i32
  %ok = arith.cmpi sge, %wide, %zero : i32
  scf.if %ok {
    memref.dealloc %a : memref<4xf32>
  }
  return
}
// CHECK: {{^}}faulty:
