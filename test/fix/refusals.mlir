// What cannot be repaired stays as it is, and the report says why.
// RUN: rm -f %t.*; cp %s %t.mlir
// RUN: %exits(1) bufx-lint --fix --split-input-file %t.mlir | grep ' fix: ' | FileCheck %s
// RUN: cmp %s %t.mlir
// RUN: %exits(1) bufx-lint --fix --split-input-file %s -o %t.new
// RUN: not ls %t.new

func.func @stack_escape() -> memref<4xf32> {
  %leaked = memref.alloc() : memref<4xf32>
  %stack = memref.alloca() : memref<4xf32>
  // CHECK: :[[#@LINE+1]]:3: fix: not repaired: no change to frees cures the error at this op
  return %stack : memref<4xf32>
}

// -----

func.func @unknown_op(%in: memref<4xf32>) {
  // CHECK: :[[#@LINE+1]]:3: fix: not repaired: no repair can be proved while it is unknown what this op does
  "accel.run"(%in) : (memref<4xf32>) -> ()
  %leaked = memref.alloc() : memref<4xf32>
  return
}

// -----

// Without the free the task would still run, but the buffer would leak.
func.func @never_awaited(%out: memref<4xf32>) {
  %a = memref.alloc() : memref<4xf32>
  %token = async.execute {
    memref.copy %a, %out : memref<4xf32> to memref<4xf32>
    async.yield
  }
  // CHECK: :[[#@LINE+1]]:3: fix: not repaired: no edit that was tried here gave a program that is proved
  memref.dealloc %a : memref<4xf32>
  return
}

// -----

// A free of the result would be proved, but the buffer may only be lent.
func.func private @lookup() -> memref<4xf32>
// CHECK: fix: not repaired: no repair can be proved while it is unknown who is to free
func.func @lent(%c: i1) {
  %m = scf.if %c -> memref<4xf32> {
    %lent = func.call @lookup() : () -> memref<4xf32>
    scf.yield %lent : memref<4xf32>
  } else {
    %heap = memref.alloc() : memref<4xf32>
    scf.yield %heap : memref<4xf32>
  }
  return
}

// -----

func.func @returned_as_tensor(%c: i1, %other: tensor<4xf32>) -> tensor<4xf32> {
  %a = memref.alloc() : memref<4xf32>
  %t = bufferization.to_tensor %a : memref<4xf32> to tensor<4xf32>
  %r = arith.select %c, %t, %other : tensor<4xf32>
  // CHECK: :[[#@LINE+1]]:3: fix: not repaired: the proof of a repair stops at this op
  return %r : tensor<4xf32>
}

// -----

// Its author may know that something else frees the first buffer.
func.func @silenced() {
  // CHECK: :[[#@LINE+2]]:11: fix: not repaired: no repair can be proved while this silenced finding is left alone
  // bufx-ignore: leak
  %kept = memref.alloc() : memref<4xf32>
  %leaked = memref.alloc() : memref<4xf32>
  return
}
