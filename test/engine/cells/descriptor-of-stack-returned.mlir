// The descriptor outlives its stack buffer.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[stack-escape]

func.func @f() -> !xegpu.tensor_desc<8x16xf32> {
  %m = memref.alloca() : memref<8x16xf32>
  %d = xegpu.create_nd_tdesc %m : memref<8x16xf32> -> !xegpu.tensor_desc<8x16xf32>
  return %d : !xegpu.tensor_desc<8x16xf32>
}
