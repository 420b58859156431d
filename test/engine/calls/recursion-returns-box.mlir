// A memref of memrefs keeps its contents through a recursion.
// RUN: not bufx-lint %s | FileCheck %s

func.func private @use(memref<4xf32>)
func.func private @id(%n: index, %a: memref<memref<4xf32>>) -> memref<memref<4xf32>> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %z = arith.cmpi sle, %n, %c0 : index
  %r = scf.if %z -> memref<memref<4xf32>> {
    scf.yield %a : memref<memref<4xf32>>
  } else {
    %m = arith.subi %n, %c1 : index
    %q = func.call @id(%m, %a) : (index, memref<memref<4xf32>>) -> memref<memref<4xf32>>
    scf.yield %q : memref<memref<4xf32>>
  }
  return %r : memref<memref<4xf32>>
}

func.func @f(%n: index, %box: memref<memref<4xf32>>) {
  %x = memref.alloc() : memref<4xf32>
  memref.store %x, %box[] : memref<memref<4xf32>>
  %y = func.call @id(%n, %box) : (index, memref<memref<4xf32>>) -> memref<memref<4xf32>>
  %z = memref.load %y[] : memref<memref<4xf32>>
  memref.dealloc %x : memref<4xf32>
  func.call @use(%z) : (memref<4xf32>) -> ()
  return
}

// CHECK: {{^(faulty|unproved)}}:
