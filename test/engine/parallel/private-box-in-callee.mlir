// Each iteration hands the callee a box of its own.
// RUN: bufx-lint %s | FileCheck %s
// CHECK: {{^}}proved:

func.func private @through(%box: memref<memref<4xi32>>) {
  %a = memref.alloc() : memref<4xi32>
  memref.store %a, %box[] : memref<memref<4xi32>>
  %b = memref.load %box[] : memref<memref<4xi32>>
  memref.dealloc %b : memref<4xi32>
  return
}

func.func @f(%n: index) {
  affine.parallel (%i) = (0) to (symbol(%n)) {
    %box = memref.alloc() : memref<memref<4xi32>>
    func.call @through(%box) : (memref<memref<4xi32>>) -> ()
    memref.dealloc %box : memref<memref<4xi32>>
  }
  return
}
