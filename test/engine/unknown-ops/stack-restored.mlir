// Restoring the stack pointer ends the buffer.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[lowered-allocation]

func.func @f() -> f32 {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %s = llvm.intr.stacksave : !llvm.ptr
  %m = memref.alloca(%c4) : memref<?xf32>
  llvm.intr.stackrestore %s : !llvm.ptr
  %v = memref.load %m[%c0] : memref<?xf32>
  return %v : f32
}
