// A loop with two entries, whose blocks each replace the buffer.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func private @use(memref<4xf32>)
func.func private @more() -> i1

func.func @clean(%side: i1) {
  %first = memref.alloc() : memref<4xf32>
  cf.cond_br %side, ^left(%first : memref<4xf32>), ^right(%first : memref<4xf32>)
^left(%l: memref<4xf32>):
  memref.dealloc %l : memref<4xf32>
  %fresh = memref.alloc() : memref<4xf32>
  cf.br ^right(%fresh : memref<4xf32>)
^right(%r: memref<4xf32>):
  func.call @use(%r) : (memref<4xf32>) -> ()
  %again = func.call @more() : () -> i1
  cf.cond_br %again, ^left(%r : memref<4xf32>), ^exit
^exit:
  memref.dealloc %r : memref<4xf32>
  return
}

func.func @faulty(%side: i1) {
  %first = memref.alloc() : memref<4xf32>
  cf.cond_br %side, ^left(%first : memref<4xf32>), ^right(%first : memref<4xf32>)
^left(%l: memref<4xf32>):
  memref.dealloc %l : memref<4xf32>
  cf.br ^right(%l : memref<4xf32>)
^right(%r: memref<4xf32>):
  // CHECK: :[[@LINE+2]]:3: error: {{.*}} [use-after-free]
  // CHECK-NEXT: witness: call @faulty with %side = true; @more returns false{{$}}
  func.call @use(%r) : (memref<4xf32>) -> ()
  %again = func.call @more() : () -> i1
  cf.cond_br %again, ^left(%r : memref<4xf32>), ^exit
^exit:
  memref.dealloc %r : memref<4xf32>
  return
}
// CHECK: {{^}}faulty:
