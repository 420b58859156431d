// An arithmetic shift rounds down, like floordivsi and unlike divsi.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean(%n: index) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %a = memref.alloc() : memref<4xf32>
  %shifted = arith.shrsi %n, %c1 : index
  %halved = arith.floordivsi %n, %c2 : index
  %same = arith.cmpi eq, %shifted, %halved : index
  scf.if %same {
    memref.dealloc %a : memref<4xf32>
  }
  return
}

func.func @faulty(%n: index) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  // CHECK: :[[@LINE+2]]:8: error: {{.*}} [leak]
  // CHECK-NEXT: witness: call @faulty with %n = -1{{$}}
  %a = memref.alloc() : memref<4xf32>
  %shifted = arith.shrsi %n, %c1 : index
  %halved = arith.divsi %n, %c2 : index
  %same = arith.cmpi eq, %shifted, %halved : index
  scf.if %same {
    memref.dealloc %a : memref<4xf32>
  }
  return
}
// CHECK: {{^}}faulty:
