// A value defined in a CFG loop is, after it, that of the last iteration.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  cf.br ^loop(%c0 : index)
^loop(%i: index):
  %a = memref.alloc() : memref<4xf32>
  %more = arith.cmpi slt, %i, %n : index
  cf.cond_br %more, ^latch, ^exit
^latch:
  memref.dealloc %a : memref<4xf32>
  %next = arith.addi %i, %c1 : index
  cf.br ^loop(%next : index)
^exit:
  memref.dealloc %a : memref<4xf32>
  return
}

func.func @faulty(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  cf.br ^loop(%c0 : index)
^loop(%i: index):
  %a = memref.alloc() : memref<4xf32>
  memref.dealloc %a : memref<4xf32>
  %more = arith.cmpi slt, %i, %n : index
  cf.cond_br %more, ^latch, ^exit
^latch:
  %next = arith.addi %i, %c1 : index
  cf.br ^loop(%next : index)
^exit:
  // CHECK: :[[@LINE+2]]:3: error: {{.*}} [double-free]
  // CHECK-NEXT: witness: call @faulty with %n = 0{{$}}
  memref.dealloc %a : memref<4xf32>
  return
}
// CHECK: {{^}}faulty:
