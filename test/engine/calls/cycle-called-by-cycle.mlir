// @a calls @b, so only @a is an entry function, whichever comes first.
// RUN: bufx-lint %s | FileCheck %s

func.func private @b(%n: index, %twice: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.alloc() : memref<4xf32>
  scf.if %twice { memref.dealloc %m : memref<4xf32> }
  memref.dealloc %m : memref<4xf32>
  %go = arith.cmpi sgt, %n, %c0 : index
  scf.if %go {
    %k = arith.subi %n, %c1 : index
    func.call @b(%k, %twice) : (index, i1) -> ()
  }
  return
}
func.func private @a(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %f = arith.constant false
  func.call @b(%n, %f) : (index, i1) -> ()
  %go = arith.cmpi sgt, %n, %c0 : index
  scf.if %go {
    %k = arith.subi %n, %c1 : index
    func.call @a(%k) : (index) -> ()
  }
  return
}

// CHECK: {{^}}proved:
