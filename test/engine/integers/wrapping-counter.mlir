// An i8 that a loop counts up turns negative after 127 iterations.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c127 = arith.constant 127 : index
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %a = memref.alloc() : memref<4xf32>
  %bound = arith.minsi %n, %c127 : index
  %count = scf.for %i = %c0 to %bound step %c1 iter_args(%k = %zero) -> i8 {
    %next = arith.addi %k, %one : i8
    scf.yield %next : i8
  }
  %fits = arith.cmpi sge, %count, %zero : i8
  scf.if %fits {
    memref.dealloc %a : memref<4xf32>
  }
  return
}

func.func @faulty(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  // CHECK: :[[@LINE+2]]:8: error: {{.*}} [leak]
  // CHECK-NEXT: witness: call @faulty with %n = 128{{$}}
  %a = memref.alloc() : memref<4xf32>
  %count = scf.for %i = %c0 to %n step %c1 iter_args(%k = %zero) -> i8 {
    %next = arith.addi %k, %one : i8
    scf.yield %next : i8
  }
  %fits = arith.cmpi sge, %count, %zero : i8
  scf.if %fits {
    memref.dealloc %a : memref<4xf32>
  }
  return
}
// CHECK: {{^}}faulty:
