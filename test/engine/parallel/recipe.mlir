// The last region of a recipe gets the buffer that the first one made.
// RUN: bufx-lint %s | FileCheck %s --check-prefix=CLEAN
// RUN: grep -v 'memref.dealloc' %s | %exits(1) bufx-lint - | FileCheck %s
// CLEAN: {{^}}proved:
// CHECK: error: %copy is never freed

acc.private.recipe @private : memref<4xf32> init {
^bb0(%original: memref<4xf32>):
  %copy = memref.alloc() : memref<4xf32>
  acc.yield %copy : memref<4xf32>
} destroy {
^bb0(%original: memref<4xf32>, %copy: memref<4xf32>):
  memref.dealloc %copy : memref<4xf32>
  acc.terminator
}

acc.firstprivate.recipe @stack : memref<4xf32> init {
^bb0(%original: memref<4xf32>):
  %local = memref.alloca() : memref<4xf32>
  acc.yield %local : memref<4xf32>
} copy {
^bb0(%original: memref<4xf32>, %local: memref<4xf32>):
  memref.copy %original, %local : memref<4xf32> to memref<4xf32>
  acc.terminator
}
