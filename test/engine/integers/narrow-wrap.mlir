// Adding one to an i8 can make it smaller; an index is assumed not to wrap.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean(%x: index) {
  %one = arith.constant 1 : index
  %a = memref.alloc() : memref<4xf32>
  %next = arith.addi %x, %one : index
  %grew = arith.cmpi sgt, %next, %x : index
  scf.if %grew {
    memref.dealloc %a : memref<4xf32>
  }
  return
}

func.func @faulty(%x: i8) {
  %one = arith.constant 1 : i8
  // CHECK: :[[@LINE+2]]:8: error: {{.*}} [leak]
  // CHECK-NEXT: witness: call @faulty with %x = 127{{$}}
  %a = memref.alloc() : memref<4xf32>
  %next = arith.addi %x, %one : i8
  %grew = arith.cmpi sgt, %next, %x : i8
  scf.if %grew {
    memref.dealloc %a : memref<4xf32>
  }
  return
}
// CHECK: {{^}}faulty:
