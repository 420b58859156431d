// An index survives a round trip through i64, but not through i32.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean(%n: index) {
  %a = memref.alloc() : memref<4xf32>
  %narrow = arith.index_cast %n : index to i64
  %back = arith.index_cast %narrow : i64 to index
  %same = arith.cmpi eq, %back, %n : index
  scf.if %same {
    memref.dealloc %a : memref<4xf32>
  }
  return
}

func.func @faulty(%n: index) {
  // CHECK: :[[@LINE+2]]:8: error: {{.*}} [leak]
  // CHECK-NEXT: witness: call @faulty with %n = 2147483648{{$}}
  %a = memref.alloc() : memref<4xf32>
  %narrow = arith.index_cast %n : index to i32
  %back = arith.index_cast %narrow : i32 to index
  %same = arith.cmpi eq, %back, %n : index
  scf.if %same {
    memref.dealloc %a : memref<4xf32>
  }
  return
}
// CHECK: {{^}}faulty:
