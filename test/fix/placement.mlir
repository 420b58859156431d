// Frees are placed anew where no single edit will do.
// RUN: %fixed | FileCheck %s

// CHECK-LABEL: @early_exit
// CHECK:      ^early:
// CHECK-NEXT:   memref.dealloc %a
// CHECK-NEXT:   return
// CHECK:        memref.copy
// CHECK-NEXT:   memref.dealloc %a
func.func @early_exit(%c: i1, %out: memref<4xf32>) {
  %a = memref.alloc() : memref<4xf32>
  cf.cond_br %c, ^early, ^late
^early:
  return
^late:
  memref.copy %a, %out : memref<4xf32> to memref<4xf32>
  return
}

// -----

// CHECK-LABEL: @loop_of_blocks
// CHECK:      ^body:
// CHECK:        memref.copy %old, %new
// CHECK-NEXT:   memref.dealloc %old
// CHECK:      ^done:
// CHECK-NEXT:   memref.copy
// CHECK-NEXT:   memref.dealloc %old
func.func private @again() -> i1
func.func @loop_of_blocks(%out: memref<4xf32>) {
  %first = memref.alloc() : memref<4xf32>
  cf.br ^head(%first : memref<4xf32>)
^head(%old: memref<4xf32>):
  %c = func.call @again() : () -> i1
  cf.cond_br %c, ^body, ^done
^body:
  %new = memref.alloc() : memref<4xf32>
  memref.copy %old, %new : memref<4xf32> to memref<4xf32>
  cf.br ^head(%new : memref<4xf32>)
^done:
  memref.copy %old, %out : memref<4xf32> to memref<4xf32>
  return
}

// -----

// The buffer that is not chosen is freed on its edge, in a new block.
// CHECK-LABEL: @critical_edges
// CHECK:      cf.cond_br %c, ^[[ONE:free.*]](%a : memref<4xf32>), ^[[TWO:free.*]](%b : memref<4xf32>)
// CHECK-NEXT: ^{{free.*}}(%[[P:.*]]: memref<4xf32>):
// CHECK-NEXT:   memref.dealloc %{{[ab]}}
// CHECK-NEXT:   cf.br ^join(%[[P]] : memref<4xf32>)
func.func @critical_edges(%c: i1, %d: i1) -> memref<4xf32> {
  cf.cond_br %d, ^both, ^one
^one:
  %only = memref.alloc() : memref<4xf32>
  cf.br ^join(%only : memref<4xf32>)
^both:
  %a = memref.alloc() : memref<4xf32>
  %b = memref.alloc() : memref<4xf32>
  cf.cond_br %c, ^join(%a : memref<4xf32>), ^join(%b : memref<4xf32>)
^join(%m: memref<4xf32>):
  return %m : memref<4xf32>
}

// -----

// CHECK-LABEL: @ping_pong
// CHECK:      memref.copy %r#0, %out
// CHECK-DAG:  memref.dealloc %ping
// CHECK-DAG:  memref.dealloc %pong
// CHECK-NEXT: return
func.func @ping_pong(%n: index, %out: memref<4xf32>) {
  %ping = memref.alloc() : memref<4xf32>
  %pong = memref.alloc() : memref<4xf32>
  %r:2 = affine.for %i = 0 to %n iter_args(%front = %ping, %back = %pong)
      -> (memref<4xf32>, memref<4xf32>) {
    memref.copy %front, %back : memref<4xf32> to memref<4xf32>
    affine.yield %back, %front : memref<4xf32>, memref<4xf32>
  }
  memref.copy %r#0, %out : memref<4xf32> to memref<4xf32>
  return
}

// -----

// The argument is told from the loop's own buffers by its address.
// CHECK-LABEL: @borrowed_start
// CHECK:      memref.copy %old, %new
// CHECK-NEXT: %[[OLD:.*]] = memref.extract_aligned_pointer_as_index %old
// CHECK-NEXT: %[[IN:.*]] = memref.extract_aligned_pointer_as_index %in
// CHECK-NEXT: %[[OURS:.*]] = arith.cmpi ne, %[[OLD]], %[[IN]]
// CHECK-NEXT: scf.if %[[OURS]] {
// CHECK-NEXT:   memref.dealloc %old
// CHECK:      memref.dealloc %last
func.func @borrowed_start(%n: index, %in: memref<4xf32>) {
  %last = affine.for %i = 0 to %n iter_args(%old = %in) -> memref<4xf32> {
    %new = memref.alloc() : memref<4xf32>
    memref.copy %old, %new : memref<4xf32> to memref<4xf32>
    affine.yield %new : memref<4xf32>
  }
  memref.copy %last, %in : memref<4xf32> to memref<4xf32>
  return
}

// -----

// The stack buffer is out of scope where the free is, so a flag is needed.
// CHECK-LABEL: @ownership_flag
// CHECK-NEXT: %[[CELL:.*]] = memref.alloca() : memref<i1>
// CHECK:      memref.store %false, %[[CELL]][]
// CHECK:      %[[OWNED:.*]] = memref.load %[[CELL]][]
// CHECK:      scf.if %[[OWNED]] {
// CHECK-NEXT:   memref.dealloc %m
func.func @ownership_flag(%k: index, %out: memref<4xf32>) {
  %m = scf.index_switch %k -> memref<4xf32>
  case 0 {
    %stack = memref.alloca() : memref<4xf32>
    scf.yield %stack : memref<4xf32>
  }
  default {
    %heap = memref.alloc() : memref<4xf32>
    scf.yield %heap : memref<4xf32>
  }
  memref.copy %m, %out : memref<4xf32> to memref<4xf32>
  return
}

// -----

// CHECK-LABEL: @caller
// CHECK:      memref.get_global @table
// CHECK:      scf.if
// CHECK-NEXT:   memref.dealloc %m
memref.global "private" @table : memref<4xf32>
func.func private @fresh_or_not(%k: index) -> memref<4xf32> {
  %m = scf.index_switch %k -> memref<4xf32>
  case 0 {
    %global = memref.get_global @table : memref<4xf32>
    scf.yield %global : memref<4xf32>
  }
  default {
    %heap = memref.alloc() : memref<4xf32>
    scf.yield %heap : memref<4xf32>
  }
  return %m : memref<4xf32>
}
func.func @caller(%k: index, %out: memref<4xf32>) {
  %m = func.call @fresh_or_not(%k) : (index) -> memref<4xf32>
  memref.copy %m, %out : memref<4xf32> to memref<4xf32>
  return
}

// -----

// CHECK-LABEL: @escaping_view
// CHECK:      %[[BASE:.*]]:4 = memref.extract_strided_metadata %part
// CHECK-NEXT: memref.dealloc %[[BASE]]#0 : memref<f32>
func.func @escaping_view(%out: memref<2xf32>) {
  %part = scf.execute_region -> memref<2xf32, strided<[1], offset: 1>> {
    %a = memref.alloc() : memref<4xf32>
    %v = memref.subview %a[1] [2] [1] : memref<4xf32> to memref<2xf32, strided<[1], offset: 1>>
    scf.yield %v : memref<2xf32, strided<[1], offset: 1>>
  }
  memref.copy %part, %out : memref<2xf32, strided<[1], offset: 1>> to memref<2xf32>
  return
}

// -----

// A tensor or an address keeps its buffer in use.
// CHECK-LABEL: @captured
// CHECK:      tensor.extract
// CHECK-NEXT: memref.dealloc %a
// CHECK:      call @peek
// CHECK-NEXT: memref.dealloc %b
func.func private @peek(index)
func.func @captured(%i: index) -> f32 {
  %a = memref.alloc() : memref<4xf32>
  %b = memref.alloc() : memref<4xf32>
  %t = bufferization.to_tensor %a : memref<4xf32> to tensor<4xf32>
  %p = memref.extract_aligned_pointer_as_index %b : memref<4xf32> -> index
  %x = tensor.extract %t[%i] : tensor<4xf32>
  func.call @peek(%p) : (index) -> ()
  return %x : f32
}
