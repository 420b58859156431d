// The last iteration is recognized for any step.
// RUN: bufx-lint %s | FileCheck %s

func.func private @use(memref<4xf32>)
func.func @f(%n: index, %s: index) {
  %c0 = arith.constant 0 : index
  %a = memref.alloc() : memref<4xf32>
  scf.for %i = %c0 to %n step %s {
    func.call @use(%a) : (memref<4xf32>) -> ()
    %x = arith.addi %i, %s : index
    %l = arith.cmpi sge, %x, %n : index
    scf.if %l {
      memref.dealloc %a : memref<4xf32>
    }
  }
  %e = arith.cmpi sle, %n, %c0 : index
  scf.if %e {
    memref.dealloc %a : memref<4xf32>
  }
  return
}

// CHECK: {{^}}proved: no lifetime error
