// RUN: bufx-query %s | FileCheck %s

func.func private @release(%m: memref<?xi32>) {
  memref.dealloc %m {id = "inCallee"} : memref<?xi32>
  return
}

// CHECK: @branches: deallocs buffer: [inCallee, inBlock] yes
// CHECK: @branches: deallocs view: [inCallee, inBlock] yes
func.func @branches(%c: i1) {
  %m = memref.alloc() {id = "buffer", deallocs} : memref<4xi32>
  %view = memref.cast %m {id = "view", deallocs} : memref<4xi32> to memref<?xi32>
  cf.cond_br %c, ^call, ^free(%m : memref<4xi32>)
^call:
  call @release(%view) : (memref<?xi32>) -> ()
  return
^free(%passed: memref<4xi32>):
  memref.dealloc %passed {id = "inBlock"} : memref<4xi32>
  return
}

// CHECK: @sometimes: deallocs buffer: [free] no not-freed
func.func @sometimes(%c: i1) {
  %m = memref.alloc() {id = "buffer", deallocs} : memref<4xi32>
  scf.if %c {
    memref.dealloc %m {id = "free"} : memref<4xi32>
  }
  return
}

// CHECK: @returned: deallocs buffer: [] unknown escapes func.return
func.func @returned() -> memref<4xi32> {
  %m = memref.alloc() {id = "buffer", deallocs} : memref<4xi32>
  return %m : memref<4xi32>
}
