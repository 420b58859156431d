// Each case of a switch is taken only for its own value.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean(%k: index) {
  %c3 = arith.constant 3 : index
  %a = memref.alloc() : memref<4xf32>
  scf.index_switch %k
  case 3 {
    memref.dealloc %a : memref<4xf32>
    scf.yield
  }
  default {
    scf.yield
  }
  %other = arith.cmpi ne, %k, %c3 : index
  scf.if %other {
    memref.dealloc %a : memref<4xf32>
  }
  return
}

func.func @faulty(%k: index) {
  %c3 = arith.constant 3 : index
  %a = memref.alloc() : memref<4xf32>
  scf.index_switch %k
  case 3 {
    memref.dealloc %a : memref<4xf32>
    scf.yield
  }
  default {
    scf.yield
  }
  %other = arith.cmpi ne, %k, %c3 : index
  // CHECK: :[[@LINE+2]]:3: error: {{.*}} [double-free]
  // CHECK-NEXT: witness: call @faulty with %k = 3{{$}}
  memref.dealloc %a : memref<4xf32>
  return
}
// CHECK: {{^}}faulty:
