// A jump out of two loops at once must free what both hold.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean(%n: index, %stop: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  cf.br ^outer(%c0 : index)
^outer(%i: index):
  %go = arith.cmpi slt, %i, %n : index
  cf.cond_br %go, ^row, ^exit
^row:
  %a = memref.alloc() : memref<4xf32>
  cf.br ^inner(%c0 : index)
^inner(%j: index):
  %found = arith.cmpi eq, %j, %stop : index
  cf.cond_br %found, ^cleanup, ^step
^step:
  %j1 = arith.addi %j, %c1 : index
  %more = arith.cmpi slt, %j1, %n : index
  cf.cond_br %more, ^inner(%j1 : index), ^next
^next:
  memref.dealloc %a : memref<4xf32>
  %i1 = arith.addi %i, %c1 : index
  cf.br ^outer(%i1 : index)
^cleanup:
  memref.dealloc %a : memref<4xf32>
  cf.br ^exit
^exit:
  return
}

func.func @faulty(%n: index, %stop: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  cf.br ^outer(%c0 : index)
^outer(%i: index):
  %go = arith.cmpi slt, %i, %n : index
  cf.cond_br %go, ^row, ^exit
^row:
  // CHECK: :[[@LINE+2]]:8: error: {{.*}} [leak]
  // CHECK-NEXT: witness: call @faulty with %n = 1, %stop = 0{{$}}
  %a = memref.alloc() : memref<4xf32>
  cf.br ^inner(%c0 : index)
^inner(%j: index):
  %found = arith.cmpi eq, %j, %stop : index
  cf.cond_br %found, ^exit, ^step
^step:
  %j1 = arith.addi %j, %c1 : index
  %more = arith.cmpi slt, %j1, %n : index
  cf.cond_br %more, ^inner(%j1 : index), ^next
^next:
  memref.dealloc %a : memref<4xf32>
  %i1 = arith.addi %i, %c1 : index
  cf.br ^outer(%i1 : index)
^exit:
  return
}
// CHECK: {{^}}faulty:
