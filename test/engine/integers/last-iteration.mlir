// A free in the last iteration happens only if there is one.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func private @use(memref<4xf32>)

func.func @clean(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.alloc() : memref<4xf32>
  %end = arith.subi %n, %c1 : index
  scf.for %i = %c0 to %n step %c1 {
    func.call @use(%a) : (memref<4xf32>) -> ()
    %last = arith.cmpi eq, %i, %end : index
    scf.if %last {
      memref.dealloc %a : memref<4xf32>
    }
  }
  %empty = arith.cmpi sle, %n, %c0 : index
  scf.if %empty {
    memref.dealloc %a : memref<4xf32>
  }
  return
}

func.func @faulty(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  // CHECK: :[[@LINE+2]]:8: error: {{.*}} [leak]
  // CHECK-NEXT: witness: call @faulty with %n = 0{{$}}
  %a = memref.alloc() : memref<4xf32>
  %end = arith.subi %n, %c1 : index
  scf.for %i = %c0 to %n step %c1 {
    func.call @use(%a) : (memref<4xf32>) -> ()
    %last = arith.cmpi eq, %i, %end : index
    scf.if %last {
      memref.dealloc %a : memref<4xf32>
    }
  }
  return
}
// CHECK: {{^}}faulty:
