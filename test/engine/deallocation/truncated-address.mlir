// Two addresses may agree in their low eight bits.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f() {
  %a = memref.alloc() : memref<4xf32>
  %b = memref.alloc() : memref<4xf32>
  %p = memref.extract_aligned_pointer_as_index %a : memref<4xf32> -> index
  %q = memref.extract_aligned_pointer_as_index %b : memref<4xf32> -> index
  %x = arith.index_cast %p : index to i8
  %y = arith.index_cast %q : index to i8
  %e = arith.cmpi ne, %x, %y : i8
  scf.if %e {
    memref.dealloc %a : memref<4xf32>
  }
  memref.dealloc %b : memref<4xf32>
  return
}

// CHECK: {{^(faulty|unproved)}}:
