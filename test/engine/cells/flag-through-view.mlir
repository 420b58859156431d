// A store through a subview changes the cell at its offset, and no other.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean() {
  %c1 = arith.constant 1 : index
  %true = arith.constant true
  %false = arith.constant false
  %flags = memref.alloca() : memref<4xi1>
  linalg.fill ins(%true : i1) outs(%flags : memref<4xi1>)
  %tail = memref.subview %flags[2] [2] [1] : memref<4xi1> to memref<2xi1, strided<[1], offset: 2>>
  memref.store %false, %tail[%c1] : memref<2xi1, strided<[1], offset: 2>>
  %a = memref.alloc() : memref<4xf32>
  %owned = memref.load %flags[%c1] : memref<4xi1>
  scf.if %owned {
    memref.dealloc %a : memref<4xf32>
  }
  return
}

func.func @faulty() {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %true = arith.constant true
  %false = arith.constant false
  %flags = memref.alloca() : memref<4xi1>
  linalg.fill ins(%true : i1) outs(%flags : memref<4xi1>)
  %tail = memref.subview %flags[2] [2] [1] : memref<4xi1> to memref<2xi1, strided<[1], offset: 2>>
  memref.store %false, %tail[%c1] : memref<2xi1, strided<[1], offset: 2>>
  // CHECK: :[[@LINE+2]]:8: error: {{.*}} [leak]
  // CHECK-NEXT: witness: call @faulty{{$}}
  %a = memref.alloc() : memref<4xf32>
  %owned = memref.load %flags[%c3] : memref<4xi1>
  scf.if %owned {
    memref.dealloc %a : memref<4xf32>
  }
  return
}
// CHECK: {{^}}faulty:
