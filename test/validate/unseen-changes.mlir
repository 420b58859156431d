// Each function leaves the same contents in its kernel's cells, yet its caller can be harmed.

// RUN: sed '/NEW$/d' %s > %t.old
// RUN: sed '/OLD$/d' %s > %t.new
// RUN: %exits(3) bufx-lint --format=json --before=%t.old %t.new \
// RUN:   | grep -A2 '"severity": "unproved"' | FileCheck %s

func.func private @coin() -> i1
func.func private @needs_alignment(memref<16xf32> {llvm.align = 64})

// CHECK: "frees_chosen_argument"
func.func @frees_chosen_argument(%a: memref<f32>, %c: i1, %d: i1) {
  %t = memref.alloc() : memref<f32>
  scf.if %d { memref.dealloc %a : memref<f32> }   // OLD
  memref.dealloc %t : memref<f32>                 // OLD
  %s = arith.select %c, %a, %t : memref<f32>      // NEW
  memref.dealloc %s : memref<f32>                 // NEW
  scf.if %c { memref.dealloc %t : memref<f32> }   // NEW
  return
}

// CHECK: "frees_carried_argument"
func.func @frees_carried_argument(%a: memref<f32>, %n: index) {
  %true = arith.constant true
  %first = arith.constant false   // OLD
  %first = arith.constant true    // NEW
  %r:2 = affine.for %i = 0 to %n iter_args(%p = %a, %owned = %first) -> (memref<f32>, i1) {
    %t = memref.alloc() : memref<f32>
    memref.copy %p, %t : memref<f32> to memref<f32>
    scf.if %owned { memref.dealloc %p : memref<f32> }
    affine.yield %t, %true : memref<f32>, i1
  }
  scf.if %r#1 { memref.dealloc %r#0 : memref<f32> }
  return
}

// CHECK: "frees_in_other_block"
func.func @frees_in_other_block(%a: memref<f32>, %c: i1) {
  cf.br ^again
^again:
  %more = call @coin() : () -> i1
  cf.cond_br %more, ^again, ^done
^done:
  cf.cond_br %c, ^free, ^keep
^free:
  memref.dealloc %a : memref<f32>
  return
^keep:
  memref.dealloc %a : memref<f32>   // NEW
  return
}

// CHECK: "parallel_side_effect"
func.func @parallel_side_effect(%a: memref<4xf32>, %last: memref<f32>) {
  affine.for %i = 0 to 4 {                                         // OLD
    %x = affine.load %a[%i] : memref<4xf32>                        // OLD
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>],        // NEW
      iterator_types = ["parallel"]} outs(%a : memref<4xf32>) {    // NEW
  ^body(%x: f32):                                                  // NEW
    memref.store %x, %last[] : memref<f32>
    linalg.yield %x : f32                                          // NEW
  }
  return
}

// CHECK: "base_of_larger_buffer"
func.func @base_of_larger_buffer(%base: memref<f32>, %x: f32, %y: f32) {
  %a = memref.reinterpret_cast %base to offset: [0], sizes: [4], strides: [1]
    : memref<f32> to memref<4xf32>
  affine.store %x, %a[2] : memref<4xf32>   // OLD
  affine.store %y, %a[2] : memref<4xf32>   // NEW
  return
}

// CHECK: "alignment_for_callee"
func.func @alignment_for_callee() {
  %t = memref.alloca() {alignment = 64} : memref<16xf32>   // OLD
  %t = memref.alloca() : memref<16xf32>                    // NEW
  call @needs_alignment(%t) : (memref<16xf32>) -> ()
  return
}

memref.global "private" @sized_at_launch : memref<0xi8>

// CHECK: "memory_sized_elsewhere"
func.func @memory_sized_elsewhere(%x: f32, %y: f32) {
  %c0 = arith.constant 0 : index
  %bytes = memref.get_global @sized_at_launch : memref<0xi8>
  %a = memref.view %bytes[%c0][] : memref<0xi8> to memref<4xf32>
  affine.store %x, %a[2] : memref<4xf32>   // OLD
  affine.store %y, %a[2] : memref<4xf32>   // NEW
  return
}
