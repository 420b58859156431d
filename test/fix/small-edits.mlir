// One edit to one free is preferred.
// RUN: %fixed | FileCheck %s
// RUN: FileCheck %s --check-prefix=REPORT < %t.report

// CHECK-LABEL: @insert
// CHECK:      memref.load %view
// CHECK-NEXT: memref.dealloc %a : memref<4xf32>
// CHECK-NEXT: arith.addf
// REPORT: :[[#@LINE+4]]:8: fix: free %a after this op
func.func @insert(%i: index) -> f32 {
  %a = memref.alloc() : memref<4xf32>
  %view = memref.cast %a : memref<4xf32> to memref<?xf32>
  %x = memref.load %view[%i] : memref<?xf32>
  %y = arith.addf %x, %x : f32
  return %y : f32
}

// -----

// CHECK-LABEL: @delete
// CHECK:      memref.dealloc %a
// CHECK-NEXT: return
// REPORT: fix: remove this free
func.func @delete() {
  %a = memref.alloc() : memref<4xf32>
  memref.dealloc %a : memref<4xf32>
  memref.dealloc %a : memref<4xf32>
  return
}

// -----

// CHECK-LABEL: @move
// CHECK-NEXT: memref.alloc
// CHECK-NEXT: memref.load
// CHECK-NEXT: memref.dealloc %a {mine} : memref<4xf32> // goes along
// REPORT: fix: put this free after the op on line
func.func @move(%i: index) -> f32 {
  %a = memref.alloc() : memref<4xf32>
  memref.dealloc %a {mine} : memref<4xf32> // goes along
  %x = memref.load %a[%i] : memref<4xf32>
  return %x : f32
}

// -----

// CHECK-LABEL: @guard
// CHECK:      scf.if %big {
// CHECK-NEXT:   memref.dealloc %m
// CHECK-NEXT: }
// CHECK-NEXT: return
// REPORT: fix: free only when %big is true
func.func @guard(%big: i1) {
  %stack = memref.alloca() : memref<4xf32>
  %m = scf.if %big -> memref<4xf32> {
    %heap = memref.alloc() : memref<4xf32>
    scf.yield %heap : memref<4xf32>
  } else {
    scf.yield %stack : memref<4xf32>
  }
  memref.dealloc %m : memref<4xf32>
  return
}

// -----

// CHECK-LABEL: @empty_arm
// CHECK:      } else {
// CHECK-NEXT:   memref.dealloc %a
// CHECK-NEXT: }
func.func @empty_arm(%c: i1) {
  %a = memref.alloc() : memref<4xf32>
  scf.if %c {
    memref.dealloc %a : memref<4xf32>
  } else {
  }
  return
}

// -----

// CHECK-LABEL: @wrong_flag
// CHECK: scf.yield %heap, %true
// REPORT: fix: use %true in place of %false
func.func @wrong_flag(%c: i1, %out: memref<4xf32>) {
  %true = arith.constant true
  %false = arith.constant false
  %m, %owned = scf.if %c -> (memref<4xf32>, i1) {
    %heap = memref.alloc() : memref<4xf32>
    scf.yield %heap, %false : memref<4xf32>, i1
  } else {
    scf.yield %out, %false : memref<4xf32>, i1
  }
  memref.copy %m, %out : memref<4xf32> to memref<4xf32>
  bufferization.dealloc (%m : memref<4xf32>) if (%owned)
  return
}

// -----

// The same flag is now a result too, so it is more than a free's condition.
// CHECK-LABEL: @returned_flag
// CHECK: scf.yield %heap, %false
func.func @returned_flag(%c: i1, %out: memref<4xf32>) -> i1 {
  %true = arith.constant true
  %false = arith.constant false
  %m, %owned = scf.if %c -> (memref<4xf32>, i1) {
    %heap = memref.alloc() : memref<4xf32>
    scf.yield %heap, %false : memref<4xf32>, i1
  } else {
    scf.yield %out, %false : memref<4xf32>, i1
  }
  memref.copy %m, %out : memref<4xf32> to memref<4xf32>
  bufferization.dealloc (%m : memref<4xf32>) if (%owned)
  return %owned : i1
}

// -----

// CHECK-LABEL: @stack_and_global
// CHECK-NOT: dealloc
// CHECK: return
memref.global "private" @table : memref<4xf32>
func.func @stack_and_global(%c: i1) {
  %stack = memref.alloca() : memref<4xf32>
  %global = memref.get_global @table : memref<4xf32>
  memref.dealloc %stack : memref<4xf32>
  scf.if %c {
    memref.dealloc %global : memref<4xf32>
  }
  return
}

// -----

// CHECK-LABEL: @overwritten_cell
// CHECK:      scf.if
// CHECK:        memref.store %second
// CHECK-NEXT:   memref.dealloc %first
func.func @overwritten_cell(%c: i1) {
  %cell = memref.alloca() : memref<memref<4xf32>>
  %first = memref.alloc() : memref<4xf32>
  memref.store %first, %cell[] : memref<memref<4xf32>>
  scf.if %c {
    %second = memref.alloc() : memref<4xf32>
    memref.store %second, %cell[] : memref<memref<4xf32>>
  }
  %last = memref.load %cell[] : memref<memref<4xf32>>
  memref.dealloc %last : memref<4xf32>
  return
}

// -----

// A path ends at its first error, so the second is found by a later trial.
// CHECK-LABEL: @one_behind_another
// CHECK-COUNT-2: memref.dealloc
// CHECK-NEXT: return
func.func @one_behind_another() {
  %a = memref.alloc() : memref<4xf32>
  %b = memref.alloc() : memref<4xf32>
  memref.dealloc %a : memref<4xf32>
  memref.dealloc %a : memref<4xf32>
  memref.dealloc %b : memref<4xf32>
  memref.dealloc %b : memref<4xf32>
  return
}

// -----

// CHECK-LABEL: @lost_flag
// CHECK: scf.yield %held, %owned
// REPORT: fix: use %owned in place of %no
func.func private @coin() -> i1
func.func @lost_flag(%n: index, %in: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %yes = arith.constant true
  %no = arith.constant false
  %last:2 = scf.for %i = %c0 to %n step %c1 iter_args(%held = %in, %owned = %no) -> (memref<4xf32>, i1) {
    %renews = func.call @coin() : () -> i1
    %next:2 = scf.if %renews -> (memref<4xf32>, i1) {
      %new = memref.alloc() : memref<4xf32>
      memref.copy %held, %new : memref<4xf32> to memref<4xf32>
      scf.if %owned {
        memref.dealloc %held : memref<4xf32>
      }
      scf.yield %new, %yes : memref<4xf32>, i1
    } else {
      scf.yield %held, %no : memref<4xf32>, i1
    }
    scf.yield %next#0, %next#1 : memref<4xf32>, i1
  }
  scf.if %last#1 {
    memref.dealloc %last#0 : memref<4xf32>
  }
  return
}
