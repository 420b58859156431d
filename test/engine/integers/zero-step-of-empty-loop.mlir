// A step of zero does no harm to a loop without iterations.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f(%n: index) {
  %c0 = arith.constant 0 : index
  %z = arith.constant 0.0 : f32
  %a = memref.alloc() : memref<4xf32>
  scf.for %i = %c0 to %n step %n {
    memref.store %z, %a[%c0] : memref<4xf32>
  }
  %some = arith.cmpi sgt, %n, %c0 : index
  scf.if %some {
    memref.dealloc %a : memref<4xf32>
  }
  return
}

// CHECK: error: {{.*}} [leak]
// CHECK: {{^}}faulty:
