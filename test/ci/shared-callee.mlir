// A new function that repeats a known fault is new, though the finding points at the same op.

// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: sed '/^func.func @new/d' %s > a.mlir
// RUN: bufx-lint --write-baseline=known.json a.mlir
// RUN: cp %s a.mlir
// RUN: %exits(1) bufx-lint --baseline=known.json a.mlir | FileCheck %s
// CHECK: faulty: 2 errors, 1 open question, 3 in the baseline

func.func private @make() -> memref<f32> {
  %a = memref.alloc() : memref<f32>
  return %a : memref<f32>
}
func.func private @drop(%a: memref<f32>) {
  memref.dealloc %a : memref<f32>
  return
}

func.func @old_leak() { %a = call @make() : () -> memref<f32> return }
func.func @new_leak() { %a = call @make() : () -> memref<f32> return }

func.func @old_stack() { %a = memref.alloca() : memref<f32> call @drop(%a) : (memref<f32>) -> () return }
func.func @new_stack() { %a = memref.alloca() : memref<f32> call @drop(%a) : (memref<f32>) -> () return }

func.func @old_unknown() { %a = memref.alloc() : memref<f32> "x.y"(%a) : (memref<f32>) -> () return }
func.func @new_unknown() { %a = memref.alloc() : memref<f32> "x.y"(%a) : (memref<f32>) -> () return }
