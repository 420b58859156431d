// The assertion reads a cell of data, and stops every run that would leak.
// RUN: bufx-lint %s | FileCheck %s

func.func @f(%n: i32) {
  %z = arith.constant 0 : i32
  %slot = memref.alloca() : memref<i32>
  memref.store %n, %slot[] : memref<i32>
  %v = memref.load %slot[] : memref<i32>
  %ok = arith.cmpi sgt, %v, %z : i32
  cf.assert %ok, "n must be positive"
  %m = memref.alloc() : memref<4xf32>
  %pos = arith.cmpi sgt, %n, %z : i32
  scf.if %pos {
    memref.dealloc %m : memref<4xf32>
  }
  return
}

// CHECK: {{^}}proved:
