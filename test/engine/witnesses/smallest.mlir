// Of the inputs that reach a fault, the one nearest to zero is shown, without
// the arguments that do not matter.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @f(%unused: index, %n: index) {
  %c0 = arith.constant 0 : index
  %c7 = arith.constant 7 : index
  %c100 = arith.constant 100 : index
  %large = arith.cmpi sgt, %n, %c100 : index
  %r = arith.remsi %n, %c7 : index
  %multiple = arith.cmpi eq, %r, %c0 : index
  %both = arith.andi %large, %multiple : i1
  scf.if %both {
    // CHECK: :[[@LINE+2]]:10: error: {{.*}} [leak]
    // CHECK-NEXT: witness: call @f with %n = 105{{$}}
    %a = memref.alloc() : memref<4xf32>
  }
  return
}
// CHECK: {{^}}faulty:
