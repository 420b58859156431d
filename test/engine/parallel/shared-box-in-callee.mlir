// An iteration may load another's buffer, whichever function does the store.
// RUN: %exits(3) bufx-lint --split-input-file %s | FileCheck %s
// CHECK: unproved: {{.*}}[unknown-buffer]
// CHECK: unproved: {{.*}}[unknown-buffer]

func.func private @through(%box: memref<memref<4xi32>>) {
  %a = memref.alloc() : memref<4xi32>
  memref.store %a, %box[] : memref<memref<4xi32>>
  %b = memref.load %box[] : memref<memref<4xi32>>
  memref.dealloc %b : memref<4xi32>
  return
}

func.func @shared(%n: index) {
  %box = memref.alloca() : memref<memref<4xi32>>
  affine.parallel (%i) = (0) to (symbol(%n)) {
    func.call @through(%box) : (memref<memref<4xi32>>) -> ()
  }
  return
}

// -----

memref.global "private" @box : memref<memref<4xi32>> = uninitialized

func.func @global(%n: index) {
  affine.parallel (%i) = (0) to (symbol(%n)) {
    %box = memref.get_global @box : memref<memref<4xi32>>
    %a = memref.alloc() : memref<4xi32>
    memref.store %a, %box[] : memref<memref<4xi32>>
    %b = memref.load %box[] : memref<memref<4xi32>>
    memref.dealloc %b : memref<4xi32>
  }
  return
}
