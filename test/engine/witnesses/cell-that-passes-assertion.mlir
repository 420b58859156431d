// The witness must set the cell, or it would abort before the leak.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f(%dims: memref<1xi64>) {
  %c0 = arith.constant 0 : index
  %z = arith.constant 0 : i64
  %v = memref.load %dims[%c0] : memref<1xi64>
  %ok = arith.cmpi sgt, %v, %z : i64
  cf.assert %ok, "empty"
  %m = memref.alloc() : memref<4xf32>
  return
}

// CHECK: error: {{.*}} [leak]
// CHECK: witness: call @f with cell 0 of %dims = 1
// CHECK: {{^}}faulty:
