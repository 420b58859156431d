// A fault that the input has is reported once, and with no pass.
// RUN: %exits(1) bufx-lint %s --cse --symbol-dce | FileCheck %s --implicit-check-not=error:
// CHECK: pass 1, cse: proved
// CHECK: input-fault.mlir:[[@LINE+9]]:3: error: %alloc is freed twice [double-free]

func.func @f(%x: f32) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : index
  %a = memref.alloc() : memref<4xf32>
  memref.store %x, %a[%c0] : memref<4xf32>
  memref.store %x, %a[%zero] : memref<4xf32>
  memref.dealloc %a : memref<4xf32>
  memref.dealloc %a : memref<4xf32>
  return
}
