// Only an index that has wrapped would leak.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f(%n: index) {
  %c8 = arith.constant 8 : index
  %max = arith.constant 9223372036854775807 : index
  %m = memref.alloc() : memref<4xf32>
  %bytes = arith.muli %n, %c8 : index
  %ok = arith.cmpi sle, %bytes, %max : index
  scf.if %ok { memref.dealloc %m : memref<4xf32> }
  return
}

// CHECK: unproved: {{.*}} [leak]
// CHECK: {{^}}unproved:
