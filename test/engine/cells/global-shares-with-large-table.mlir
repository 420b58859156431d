// A buffer from a table that is not followed ends up in two globals.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[double-free]

memref.global "private" @pool : memref<100xmemref<4xf32>> = uninitialized
memref.global "private" @current : memref<memref<4xf32>> = uninitialized
func.func @init() {
  %c0 = arith.constant 0 : index
  %pool = memref.get_global @pool : memref<100xmemref<4xf32>>
  %a = memref.alloc() : memref<4xf32>
  memref.store %a, %pool[%c0] : memref<100xmemref<4xf32>>
  return
}
func.func @pick() {
  %c0 = arith.constant 0 : index
  %pool = memref.get_global @pool : memref<100xmemref<4xf32>>
  %current = memref.get_global @current : memref<memref<4xf32>>
  %a = memref.load %pool[%c0] : memref<100xmemref<4xf32>>
  memref.store %a, %current[] : memref<memref<4xf32>>
  return
}
func.func @renew() {
  %current = memref.get_global @current : memref<memref<4xf32>>
  %old = memref.load %current[] : memref<memref<4xf32>>
  memref.dealloc %old : memref<4xf32>
  %new = memref.alloc() : memref<4xf32>
  memref.store %new, %current[] : memref<memref<4xf32>>
  return
}
func.func @read() -> f32 {
  %c0 = arith.constant 0 : index
  %pool = memref.get_global @pool : memref<100xmemref<4xf32>>
  %a = memref.load %pool[%c0] : memref<100xmemref<4xf32>>
  %x = memref.load %a[%c0] : memref<4xf32>
  return %x : f32
}
