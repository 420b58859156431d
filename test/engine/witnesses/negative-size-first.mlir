// The inputs that would leak allocate a negative size first.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f(%n: index) {
  %c0 = arith.constant 0 : index
  %m = memref.alloc(%n) : memref<?xf32>
  %d = memref.dim %m, %c0 : memref<?xf32>
  %ok = arith.cmpi sge, %d, %c0 : index
  scf.if %ok { memref.dealloc %m : memref<?xf32> }
  return
}

// CHECK: unproved: {{.*}} [leak]
// CHECK: {{^}}unproved:
