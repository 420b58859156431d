// With leaks allowed, no other fault is turned into one, and none is repaired.
// RUN: bufx-lint --fix --disable=leak %s -o - | grep -v '^ *//' | FileCheck %s

// CHECK-LABEL: @freed_early
// CHECK-NOT:  memref.dealloc
// CHECK:      memref.load
// CHECK-NEXT: memref.dealloc %a
// CHECK-NEXT: return
func.func @freed_early(%i: index) -> f32 {
  %leaked = memref.alloc() : memref<4xf32>
  %a = memref.alloc() : memref<4xf32>
  memref.dealloc %a : memref<4xf32>
  %x = memref.load %a[%i] : memref<4xf32>
  return %x : f32
}

// Removing the second free alone would leak when %c is false.
// CHECK-LABEL: @sometimes_twice
// CHECK-NEXT: memref.alloc
// CHECK-NEXT: memref.dealloc %a
// CHECK-NEXT: return
func.func @sometimes_twice(%c: i1) {
  %a = memref.alloc() : memref<4xf32>
  scf.if %c {
    memref.dealloc %a : memref<4xf32>
  }
  memref.dealloc %a : memref<4xf32>
  return
}
