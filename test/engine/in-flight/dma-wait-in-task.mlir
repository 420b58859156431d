// A wait inside a task counts only once the task is awaited.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f(%src: memref<4xf32>, %tag: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %a = memref.alloc() : memref<4xf32, 1>
  memref.dma_start %src[%c0], %a[%c0], %c4, %tag[%c0] : memref<4xf32>, memref<4xf32, 1>, memref<1xi32>
  %t = async.execute {
    memref.dma_wait %tag[%c0], %c4 : memref<1xi32>
    async.yield
  }
  memref.dealloc %a : memref<4xf32, 1>
  async.await %t : !async.token
  return
}

// CHECK: {{^(faulty|unproved)}}:
