// A recursion frees its argument at the bottom, at any depth.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func private @use(memref<4xf32>)

func.func private @clean_walk(%n: index, %a: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %done = arith.cmpi sle, %n, %c0 : index
  scf.if %done {
    memref.dealloc %a : memref<4xf32>
  } else {
    %m = arith.subi %n, %c1 : index
    func.call @use(%a) : (memref<4xf32>) -> ()
    func.call @clean_walk(%m, %a) : (index, memref<4xf32>) -> ()
  }
  return
}

func.func @clean(%n: index) {
  %a = memref.alloc() : memref<4xf32>
  func.call @clean_walk(%n, %a) : (index, memref<4xf32>) -> ()
  return
}

func.func private @faulty_walk(%n: index, %a: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %done = arith.cmpi sle, %n, %c0 : index
  scf.if %done {
    memref.dealloc %a : memref<4xf32>
  } else {
    %m = arith.subi %n, %c1 : index
    func.call @faulty_walk(%m, %a) : (index, memref<4xf32>) -> ()
    // CHECK: :[[@LINE+2]]:5: error: {{.*}} [use-after-free]
    // CHECK-NEXT: witness: call @faulty with %n = 1{{$}}
    func.call @use(%a) : (memref<4xf32>) -> ()
  }
  return
}

func.func @faulty(%n: index) {
  %a = memref.alloc() : memref<4xf32>
  func.call @faulty_walk(%n, %a) : (index, memref<4xf32>) -> ()
  return
}
// CHECK: {{^}}faulty:
