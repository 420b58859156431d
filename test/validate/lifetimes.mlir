// Lifetime faults count only if they are new.

// RUN: split-file %s %t
// RUN: %exits(1) bufx-lint --before=%t/old.mlir %t/new.mlir > %t/out
// RUN: FileCheck %s --input-file=%t/out --implicit-check-not=error: \
// RUN:   --implicit-check-not=unproved:

// CHECK: error: %t is never freed{{.*}}[leak]
// CHECK: error: %t{{.*}}[use-after-free]
// CHECK: error: %t{{.*}}[leak]
// CHECK: witness: call @where_old_gets_through with %n = 2

//--- old.mlir
func.func @dropped_free() {
  %t = memref.alloc() : memref<16xi32>
  memref.dealloc %t : memref<16xi32>
  return
}

func.func @leaked_before() {
  %t = memref.alloc() : memref<16xi32>
  return
}

func.func @freed_earlier(%A: memref<16xi32>) {
  %t = memref.alloc() : memref<16xi32>
  memref.copy %A, %t : memref<16xi32> to memref<16xi32>
  memref.dealloc %t : memref<16xi32>
  return
}

func.func @where_old_gets_through(%A: memref<16xi32>, %n: index) {
  %v = affine.load %A[symbol(%n) - 2] : memref<16xi32>
  %t = memref.alloc() : memref<16xi32>
  memref.dealloc %t : memref<16xi32>
  return
}

//--- new.mlir
func.func @dropped_free() {
  %t = memref.alloc() : memref<16xi32>
  return
}

func.func @leaked_before() {
  %t = memref.alloc() : memref<16xi32>
  %u = memref.alloc() : memref<16xi32>
  return
}

func.func @freed_earlier(%A: memref<16xi32>) {
  %t = memref.alloc() : memref<16xi32>
  memref.dealloc %t : memref<16xi32>
  memref.copy %A, %t : memref<16xi32> to memref<16xi32>
  return
}

func.func @where_old_gets_through(%A: memref<16xi32>, %n: index) {
  %v = affine.load %A[symbol(%n) - 2] : memref<16xi32>
  %t = memref.alloc() : memref<16xi32>
  return
}
