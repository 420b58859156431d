// Under a layout, the initial values are not in the order of the cells.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[leak]

memref.global "private" constant @g : memref<2x2xi1, strided<[1, 2]>> = dense<[[false, true], [false, false]]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = memref.get_global @g : memref<2x2xi1, strided<[1, 2]>>
  %1 = memref.load %0[%c0, %c1] : memref<2x2xi1, strided<[1, 2]>>
  scf.if %1 {
    %alloc = memref.alloc() : memref<4xi32>
  }
  return
}
