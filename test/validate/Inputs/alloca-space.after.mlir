// A workgroup allocation becomes private.
!t = memref<4xi32, #gpu.address_space<private>>
gpu.module @m { gpu.func @k(%a: memref<4xi32>) kernel {
  %c0 = arith.constant 0 : index
  %w = memref.alloc() : !t
  %t = gpu.thread_id x
  %x = memref.load %a[%t] : memref<4xi32>
  memref.store %x, %w[%t] : !t
  gpu.barrier
  %v = memref.load %w[%c0] : !t
  memref.store %v, %a[%t] : memref<4xi32>
  memref.dealloc %w : !t
  gpu.return } }
