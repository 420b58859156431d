// A buffer that was lost track of may be the one that is listed.
// RUN: %exits(3) bufx-lint %s | FileCheck %s
// CHECK: unproved: {{.*}}[unknown-buffer]

func.func @f(%which: memref<i32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %t = memref.alloca() : memref<100xmemref<4xf32>>
  %true = arith.constant true
  %k32 = memref.load %which[] : memref<i32>
  %k = arith.index_cast %k32 : i32 to index
  %a = memref.alloc() : memref<4xf32>
  memref.store %a, %t[%k] : memref<100xmemref<4xf32>>
  %b = memref.load %t[%k] : memref<100xmemref<4xf32>>
  %own = bufferization.dealloc (%a : memref<4xf32>) if (%true) retain (%b : memref<4xf32>)
  memref.store %x, %a[%c0] : memref<4xf32>
  bufferization.dealloc (%b : memref<4xf32>) if (%own)
  return
}
