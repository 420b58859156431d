// A buffer in flight is freed after its wait.
// RUN: %fixed | FileCheck %s

// CHECK-LABEL: @transfer
// CHECK:      memref.dma_wait
// CHECK-DAG:  memref.dealloc %source
// CHECK-DAG:  memref.dealloc %tag
func.func @transfer(%fast: memref<4xf32, 1>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %source = memref.alloc() : memref<4xf32>
  %tag = memref.alloc() : memref<1xi32>
  memref.dma_start %source[%c0], %fast[%c0], %c4, %tag[%c0] : memref<4xf32>, memref<4xf32, 1>, memref<1xi32>
  memref.dealloc %source : memref<4xf32>
  memref.dma_wait %tag[%c0], %c4 : memref<1xi32>
  return
}

// -----

// CHECK-LABEL: @task
// CHECK:      async.await %second
// CHECK-NEXT: memref.dealloc %a
func.func @task(%out: memref<4xf32>) {
  %a = memref.alloc() : memref<4xf32>
  %first = async.execute {
    memref.copy %a, %out : memref<4xf32> to memref<4xf32>
    async.yield
  }
  %second = async.execute [%first] {
    async.yield
  }
  async.await %second : !async.token
  return
}

// -----

// CHECK-LABEL: @device
// CHECK:      gpu.wait [%copied]
// CHECK-NEXT: gpu.dealloc %device
// CHECK-NEXT: return
func.func @device(%in: memref<4xf32>) {
  %device = gpu.alloc () : memref<4xf32>
  %start = gpu.wait async
  %copied = gpu.memcpy async [%start] %device, %in : memref<4xf32>, memref<4xf32>
  gpu.wait [%copied]
  return
}

// -----

// Double buffers are freed after their own loop, not at the function's end.
// CHECK-LABEL: @double_buffers
// CHECK:      affine.store
// CHECK-NEXT: }
// CHECK-NEXT: memref.dealloc %first
// CHECK-NEXT: %second = memref.alloc
func.func @double_buffers(%x: f32) {
  %first = memref.alloc() : memref<2xf32>
  affine.for %i = 0 to 8 {
    affine.store %x, %first[%i mod 2] : memref<2xf32>
  }
  %second = memref.alloc() : memref<2xf32>
  affine.for %i = 0 to 8 {
    affine.store %x, %second[%i mod 2] : memref<2xf32>
  }
  memref.dealloc %second : memref<2xf32>
  return
}
