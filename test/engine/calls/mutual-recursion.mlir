// Whichever of two functions ends the recursion must free the buffer.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func private @clean_even(%n: index, %a: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %done = arith.cmpi sle, %n, %c0 : index
  scf.if %done {
    memref.dealloc %a : memref<4xf32>
  } else {
    %m = arith.subi %n, %c1 : index
    func.call @clean_odd(%m, %a) : (index, memref<4xf32>) -> ()
  }
  return
}

func.func private @clean_odd(%n: index, %a: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %done = arith.cmpi sle, %n, %c0 : index
  scf.if %done {
    memref.dealloc %a : memref<4xf32>
  } else {
    %m = arith.subi %n, %c1 : index
    func.call @clean_even(%m, %a) : (index, memref<4xf32>) -> ()
  }
  return
}

func.func @clean(%n: index) {
  %a = memref.alloc() : memref<4xf32>
  func.call @clean_even(%n, %a) : (index, memref<4xf32>) -> ()
  return
}

func.func private @faulty_even(%n: index, %a: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %done = arith.cmpi sle, %n, %c0 : index
  scf.if %done {
    memref.dealloc %a : memref<4xf32>
  } else {
    %m = arith.subi %n, %c1 : index
    func.call @faulty_odd(%m, %a) : (index, memref<4xf32>) -> ()
  }
  return
}

func.func private @faulty_odd(%n: index, %a: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %done = arith.cmpi sle, %n, %c0 : index
  scf.if %done {
  } else {
    %m = arith.subi %n, %c1 : index
    func.call @faulty_even(%m, %a) : (index, memref<4xf32>) -> ()
  }
  return
}

func.func @faulty(%n: index) {
  // CHECK: :[[@LINE+2]]:8: error: {{.*}} [leak]
  // CHECK-NEXT: witness: call @faulty with %n = 1{{$}}
  %a = memref.alloc() : memref<4xf32>
  func.call @faulty_even(%n, %a) : (index, memref<4xf32>) -> ()
  return
}
// CHECK: {{^}}faulty:
