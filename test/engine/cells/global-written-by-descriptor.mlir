// The second call finds what the first wrote through a descriptor.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[leak]

memref.global "private" @g : memref<16xi32> = dense<0>
func.func @f() {
  %c0 = arith.constant 0 : index
  %g = memref.get_global @g : memref<16xi32>
  %v = memref.load %g[%c0] : memref<16xi32>
  %z = arith.constant 0 : i32
  %first = arith.cmpi eq, %v, %z : i32
  %m = memref.alloc() : memref<4xf32>
  scf.if %first { memref.dealloc %m : memref<4xf32> }
  %d = xegpu.create_nd_tdesc %g : memref<16xi32> -> !xegpu.tensor_desc<16xi32>
  %one = arith.constant dense<1> : vector<16xi32>
  xegpu.store_nd %one, %d[0] : vector<16xi32>, !xegpu.tensor_desc<16xi32>
  return
}
