// Z3 cannot settle whether three cubes add up to 33. The run ends all the same, in 4 GB.
// UNSUPPORTED: sanitized
// RUN: %exits(3) sh -c 'ulimit -v 4000000; exec bufx-lint --max-steps=10000000 --timeout=2 %s' \
// RUN:   | FileCheck %s
// CHECK: {{^}}unproved:

func.func @f(%x: index, %y: index, %z: index) {
  %c33 = arith.constant 33 : index
  %xx = arith.muli %x, %x : index
  %xxx = arith.muli %xx, %x : index
  %yy = arith.muli %y, %y : index
  %yyy = arith.muli %yy, %y : index
  %zz = arith.muli %z, %z : index
  %zzz = arith.muli %zz, %z : index
  %two = arith.addi %xxx, %yyy : index
  %sum = arith.addi %two, %zzz : index
  %misses = arith.cmpi ne, %sum, %c33 : index
  %a = memref.alloc() : memref<4xf32>
  scf.if %misses {
    memref.dealloc %a : memref<4xf32>
  }
  return
}
