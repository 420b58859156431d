// A count in memory reaches zero in the last iteration.
// RUN: bufx-lint %s | FileCheck %s

func.func private @use(memref<4xf32>)
func.func @f(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.alloc() : memref<4xf32>
  %rc = memref.alloca() : memref<index>
  %m = arith.maxsi %n, %c1 : index
  memref.store %m, %rc[] : memref<index>
  scf.for %i = %c0 to %m step %c1 {
    func.call @use(%a) : (memref<4xf32>) -> ()
    %v = memref.load %rc[] : memref<index>
    %w = arith.subi %v, %c1 : index
    memref.store %w, %rc[] : memref<index>
    %z = arith.cmpi eq, %w, %c0 : index
    scf.if %z {
      memref.dealloc %a : memref<4xf32>
    }
  }
  return
}

// CHECK: {{^}}proved: no lifetime error
