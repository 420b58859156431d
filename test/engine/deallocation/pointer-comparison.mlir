// Comparing addresses tells whether two names are one buffer.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean(%c: i1) {
  %a = memref.alloc() : memref<4xf32>
  %b = scf.if %c -> memref<4xf32> {
    scf.yield %a : memref<4xf32>
  } else {
    %new = memref.alloc() : memref<4xf32>
    scf.yield %new : memref<4xf32>
  }
  %p = memref.extract_aligned_pointer_as_index %a : memref<4xf32> -> index
  %q = memref.extract_aligned_pointer_as_index %b : memref<4xf32> -> index
  %differ = arith.cmpi ne, %p, %q : index
  memref.dealloc %a : memref<4xf32>
  scf.if %differ {
    memref.dealloc %b : memref<4xf32>
  }
  return
}

func.func @faulty(%c: i1) {
  %a = memref.alloc() : memref<4xf32>
  %b = scf.if %c -> memref<4xf32> {
    scf.yield %a : memref<4xf32>
  } else {
    %new = memref.alloc() : memref<4xf32>
    scf.yield %new : memref<4xf32>
  }
  %p = memref.extract_aligned_pointer_as_index %a : memref<4xf32> -> index
  %q = memref.extract_aligned_pointer_as_index %b : memref<4xf32> -> index
  %differ = arith.cmpi ne, %p, %q : index
  memref.dealloc %a : memref<4xf32>
  // CHECK: :[[@LINE+2]]:3: error: {{.*}} [double-free]
  // CHECK-NEXT: witness: call @faulty with %c = true{{$}}
  memref.dealloc %b : memref<4xf32>
  return
}
// CHECK: {{^}}faulty:
