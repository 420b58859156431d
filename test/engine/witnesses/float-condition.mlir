// A float comparison is evaluated on the witness.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @f(%x: f32) {
  %zero = arith.constant 0.0 : f32
  %positive = arith.cmpf ogt, %x, %zero : f32
  // CHECK: :[[@LINE+2]]:8: error: {{.*}} [leak]
  // CHECK-NEXT: witness: call @f with %x = 0{{$}}
  %a = memref.alloc() : memref<4xf32>
  scf.if %positive {
    memref.dealloc %a : memref<4xf32>
  }
  return
}
// CHECK: {{^}}faulty:
