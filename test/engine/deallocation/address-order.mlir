// Nothing is known of which of two buffers has the lower address.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f() {
  %a = memref.alloc() : memref<4xf32>
  %b = memref.alloc() : memref<4xf32>
  %p = memref.extract_aligned_pointer_as_index %a : memref<4xf32> -> index
  %q = memref.extract_aligned_pointer_as_index %b : memref<4xf32> -> index
  %l = arith.cmpi ult, %p, %q : index
  scf.if %l {
    memref.dealloc %a : memref<4xf32>
  }
  memref.dealloc %b : memref<4xf32>
  return
}

// CHECK: {{^(faulty|unproved)}}:
