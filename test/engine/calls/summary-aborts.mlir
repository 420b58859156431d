// The first call always aborts, which its summary does not say.
// RUN: %python %S/Inputs/doubling.py %s | bufx-lint - | FileCheck %s
// CHECK: {{^}}proved:

func.func private @l0(%b: memref<4xi32>, %x: index, %y: index) {
  %c0 = arith.constant 0 : index
  %v = memref.load %b[%c0] : memref<4xi32>
  return
}

func.func private @top(%b: memref<4xi32>, %x: index, %y: index) {
  func.call @l15(%b, %x, %y) : (memref<4xi32>, index, index) -> ()
  func.call @l15(%b, %x, %y) : (memref<4xi32>, index, index) -> ()
  %c1 = arith.constant 1 : index
  %sum = scf.for %i = %x to %y step %c1 iter_args(%s = %x) -> index {
    %t = arith.addi %s, %i : index
    scf.yield %t : index
  }
  %ok = arith.cmpi eq, %sum, %x : index
  cf.assert %ok, "sum"
  return
}

func.func @f(%b: memref<4xi32>) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %u = memref.alloc() : memref<4xf32>
  func.call @top(%b, %c1, %c4) : (memref<4xi32>, index, index) -> ()
  func.call @top(%b, %c1, %c4) : (memref<4xi32>, index, index) -> ()
  return
}
