// The flag first gets a value on the way back, and that value is false.
// RUN: not bufx-lint %s | FileCheck %s

func.func private @coin() -> i1
func.func private @walk(%skip: i1) {
  %t = arith.constant true
  %f = arith.constant false
  %m = memref.alloc() : memref<4xf32>
  cf.cond_br %skip, ^b(%t : i1), ^a
^a:
  cf.br ^b(%f : i1)
^b(%own: i1):
  %c = func.call @coin() : () -> i1
  cf.cond_br %c, ^a, ^c
^c:
  %d = func.call @coin() : () -> i1
  %o = arith.select %d, %own, %t : i1
  scf.if %o {
    memref.dealloc %m : memref<4xf32>
  }
  return
}
func.func @f() {
  %f = arith.constant false
  call @walk(%f) : (i1) -> ()
  return
}

// CHECK: error: {{.*}} [leak]
// CHECK: witness: call @f; @coin returns false, true
// CHECK: {{^}}faulty:
