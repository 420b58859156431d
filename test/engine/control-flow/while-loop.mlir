// The first region of scf.while runs once more than the second.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func private @use(memref<4xf32>)

func.func @clean(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %first = memref.alloc() : memref<4xf32>
  %r:2 = scf.while (%i = %c0, %a = %first) : (index, memref<4xf32>) -> (index, memref<4xf32>) {
    func.call @use(%a) : (memref<4xf32>) -> ()
    %go = arith.cmpi slt, %i, %n : index
    scf.condition(%go) %i, %a : index, memref<4xf32>
  } do {
  ^bb0(%i: index, %a: memref<4xf32>):
    memref.dealloc %a : memref<4xf32>
    %new = memref.alloc() : memref<4xf32>
    %next = arith.addi %i, %c1 : index
    scf.yield %next, %new : index, memref<4xf32>
  }
  memref.dealloc %r#1 : memref<4xf32>
  return
}

func.func @faulty(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %first = memref.alloc() : memref<4xf32>
  %r:2 = scf.while (%i = %c0, %a = %first) : (index, memref<4xf32>) -> (index, memref<4xf32>) {
    // CHECK: :[[@LINE+2]]:5: error: {{.*}} [use-after-free]
    // CHECK-NEXT: witness: call @faulty with %n = 1{{$}}
    func.call @use(%a) : (memref<4xf32>) -> ()
    %go = arith.cmpi slt, %i, %n : index
    scf.condition(%go) %i, %a : index, memref<4xf32>
  } do {
  ^bb0(%i: index, %a: memref<4xf32>):
    memref.dealloc %a : memref<4xf32>
    %next = arith.addi %i, %c1 : index
    scf.yield %next, %a : index, memref<4xf32>
  }
  memref.dealloc %r#1 : memref<4xf32>
  return
}
// CHECK: {{^}}faulty:
