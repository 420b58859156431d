// A plain check shows plain repairs, and no others.
// RUN: %exits(1) bufx-lint --split-input-file %s | grep -E ' (error|fix-it): ' | FileCheck %s

func.func @leak(%out: memref<4xf32>) {
  // CHECK:      error: %a is never freed
  // CHECK-NEXT: :[[#@LINE+3]]:1: fix-it: insert `memref.dealloc %a : memref<4xf32>`
  %a = memref.alloc() : memref<4xf32>
  memref.copy %a, %out : memref<4xf32> to memref<4xf32>
  return
}

// -----

func.func @early(%out: memref<4xf32>) {
  // CHECK-NEXT: error: %a is used after it was freed
  // CHECK-NEXT: :[[#@LINE+3]]:1: fix-it: delete this
  // CHECK-NEXT: :[[#@LINE+4]]:1: fix-it: insert `memref.dealloc %a : memref<4xf32>`
  %a = memref.alloc() : memref<4xf32>
  memref.dealloc %a : memref<4xf32>
  memref.copy %a, %out : memref<4xf32> to memref<4xf32>
  return
}

// -----

func.func @conditional(%c: i1) {
  // CHECK-NEXT: error: %a is never freed when %c is false
  %a = memref.alloc() : memref<4xf32>
  scf.if %c {
    memref.dealloc %a : memref<4xf32>
  }
  return
}

func.func @stored(%c: i1) {
  // CHECK-NEXT: error: %a is never freed
  // CHECK-NOT:  fix-it
  %a = memref.alloc() : memref<4xf32>
  %cell = memref.alloca() : memref<memref<4xf32>>
  memref.store %a, %cell[] : memref<memref<4xf32>>
  return
}

func.func @captured(%i: index) -> f32 {
  %a = memref.alloc() : memref<4xf32>
  %t = bufferization.to_tensor %a : memref<4xf32> to tensor<4xf32>
  %x = tensor.extract %t[%i] : tensor<4xf32>
  return %x : f32
}

func.func @never_awaited(%out: memref<4xf32>) {
  %a = memref.alloc() : memref<4xf32>
  %token = async.execute {
    memref.copy %a, %out : memref<4xf32> to memref<4xf32>
    async.yield
  }
  return
}
