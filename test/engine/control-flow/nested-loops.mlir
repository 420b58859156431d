// An ownership flag is carried through two loops.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean(%given: memref<4xf32>, %n: index, %m: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %true = arith.constant true
  %false = arith.constant false
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %given, %p = %false) -> (memref<4xf32>, i1) {
    %s:2 = scf.for %j = %c0 to %m step %c1 iter_args(%b = %a, %q = %p) -> (memref<4xf32>, i1) {
      scf.if %q {
        memref.dealloc %b : memref<4xf32>
      }
      %new = memref.alloc() : memref<4xf32>
      scf.yield %new, %true : memref<4xf32>, i1
    }
    scf.yield %s#0, %s#1 : memref<4xf32>, i1
  }
  scf.if %r#1 {
    memref.dealloc %r#0 : memref<4xf32>
  }
  return
}

func.func @faulty(%given: memref<4xf32>, %n: index, %m: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %true = arith.constant true
  %false = arith.constant false
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %given, %p = %false) -> (memref<4xf32>, i1) {
    %s:2 = scf.for %j = %c0 to %m step %c1 iter_args(%b = %a, %q = %false) -> (memref<4xf32>, i1) {
      scf.if %q {
        memref.dealloc %b : memref<4xf32>
      }
      // CHECK: :[[@LINE+2]]:14: error: {{.*}} [leak]
      // CHECK-NEXT: witness: call @faulty with %n = 2, %m = 1{{$}}
      %new = memref.alloc() : memref<4xf32>
      scf.yield %new, %true : memref<4xf32>, i1
    }
    scf.yield %s#0, %s#1 : memref<4xf32>, i1
  }
  scf.if %r#1 {
    memref.dealloc %r#0 : memref<4xf32>
  }
  return
}
// CHECK: {{^}}faulty:
