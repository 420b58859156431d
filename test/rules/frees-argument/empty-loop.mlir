// The result of a loop that may be empty may be the argument.
// RUN: bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean(%given: memref<4xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = scf.for %i = %c0 to %c1 step %c1 iter_args(%old = %given) -> memref<4xf32> {
    %later = arith.cmpi ne, %i, %c0 : index
    scf.if %later {
      memref.dealloc %old : memref<4xf32>
    }
    %new = memref.alloc() : memref<4xf32>
    scf.yield %new : memref<4xf32>
  }
  memref.dealloc %last : memref<4xf32>
  return
}

func.func @faulty(%given: memref<4xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%old = %given) -> memref<4xf32> {
    %later = arith.cmpi ne, %i, %c0 : index
    scf.if %later {
      memref.dealloc %old : memref<4xf32>
    }
    %new = memref.alloc() : memref<4xf32>
    scf.yield %new : memref<4xf32>
  }
  // CHECK: :[[@LINE+2]]:3: warning: {{.*}} [frees-argument]
  // CHECK-NEXT: witness: call @faulty with %n = 0{{$}}
  memref.dealloc %last : memref<4xf32>
  return
}
// CHECK: {{^}}proved:
