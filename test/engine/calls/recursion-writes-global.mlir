// A recursion changes a flag in a global.
// RUN: not bufx-lint %s | FileCheck %s

memref.global "private" @flag : memref<i1> = dense<true>
func.func private @g(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %false = arith.constant false
  %z = arith.cmpi sgt, %n, %c0 : index
  scf.if %z {
    %m = arith.subi %n, %c1 : index
    func.call @g(%m) : (index) -> ()
  } else {
    %x = memref.get_global @flag : memref<i1>
    memref.store %false, %x[] : memref<i1>
  }
  return
}

func.func @f(%n: index) {
  %true = arith.constant true
  %x = memref.get_global @flag : memref<i1>
  memref.store %true, %x[] : memref<i1>
  func.call @g(%n) : (index) -> ()
  %v = memref.load %x[] : memref<i1>
  %a = memref.alloc() : memref<4xf32>
  scf.if %v {
    memref.dealloc %a : memref<4xf32>
  }
  return
}

// CHECK: {{^(faulty|unproved)}}:
