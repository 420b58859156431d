// The low bit of an odd number is 1, but its signed remainder may be -1.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.alloc() : memref<4xf32>
  %r = arith.andi %n, %c1 : index
  %even = arith.cmpi eq, %r, %c0 : index
  %odd = arith.cmpi eq, %r, %c1 : index
  %either = arith.ori %even, %odd : i1
  scf.if %either {
    memref.dealloc %a : memref<4xf32>
  }
  return
}

func.func @faulty(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  // CHECK: :[[@LINE+2]]:8: error: {{.*}} [leak]
  // CHECK-NEXT: witness: call @faulty with %n = -1{{$}}
  %a = memref.alloc() : memref<4xf32>
  %r = arith.remsi %n, %c2 : index
  %even = arith.cmpi eq, %r, %c0 : index
  %odd = arith.cmpi eq, %r, %c1 : index
  %either = arith.ori %even, %odd : i1
  scf.if %either {
    memref.dealloc %a : memref<4xf32>
  }
  return
}
// CHECK: {{^}}faulty:
