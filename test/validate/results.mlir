// Each pair leaves the same contents, but a caller can tell most of them apart.

// RUN: split-file %s %t
// RUN: %exits(3) bufx-lint --before=%t/old.mlir %t/new.mlir > %t/out
// RUN: FileCheck %t/new.mlir --input-file=%t/out --implicit-check-not=error: \
// RUN:   --implicit-check-not=unproved:

//--- old.mlir
!t = memref<i32>
!window = memref<2xi32, strided<[1], offset: ?>>
func.func @twice() -> (!t, !t) {
  %a = memref.alloc() : !t
  %b = memref.alloc() : !t
  return %a, %b : !t, !t
}
func.func @twice_empty() -> (memref<0xi32>, memref<0xi32>) {
  %a = memref.alloc() : memref<0xi32>
  %b = memref.alloc() : memref<0xi32>
  return %a, %b : memref<0xi32>, memref<0xi32>
}
func.func @global() -> !t {
  %seven = arith.constant 7 : i32
  %a = memref.alloc() : !t
  memref.store %seven, %a[] : !t
  return %a : !t
}
func.func @other_argument(%a: !t, %b: !t) -> !t {
  memref.copy %a, %b : !t to !t
  return %a : !t
}
func.func @other_cells(%a: memref<4xi32>, %x: i32) -> !window {
  %first = arith.constant 0 : index
  linalg.fill ins(%x : i32) outs(%a : memref<4xi32>)
  %w = memref.subview %a[%first] [2] [1] : memref<4xi32> to !window
  return %w : !window
}
func.func @less_aligned() -> !t {
  %a = memref.alloc() {alignment = 64} : !t
  return %a : !t
}
func.func @hidden() { return }
func.func @wrapper_lost() attributes {llvm.emit_c_interface} { return }
func.func @freed_elsewhere(%a: !t, %p: i1, %q: i1) {
  scf.if %p { memref.dealloc %a : !t }
  return
}

func.func @more_aligned() -> !t {
  %a = memref.alloc() {alignment = 16} : !t
  return %a : !t
}
func.func @copied_if_borrowed(%a: !t, %p: i1) -> !t {
  %r = scf.if %p -> !t {
    scf.yield %a : !t
  } else {
    %b = memref.alloc() : !t
    scf.yield %b : !t
  }
  return %r : !t
}
func.func @still_borrowed(%a: !t, %x: i32) -> (!t, !t) {
  memref.store %x, %a[] : !t
  memref.store %x, %a[] : !t
  return %a, %a : !t, !t
}
func.func @wrapper_added() { return }

//--- new.mlir
!t = memref<i32>
!window = memref<2xi32, strided<[1], offset: ?>>
func.func @twice() -> (!t, !t) {
  %a = memref.alloc() : !t
  // CHECK: :[[@LINE+1]]:3: unproved: func.return may return one buffer twice
  return %a, %a : !t, !t
}
func.func @twice_empty() -> (memref<0xi32>, memref<0xi32>) {
  %a = memref.alloc() : memref<0xi32>
  // CHECK: :[[@LINE+1]]:3: unproved: func.return may return one buffer twice
  return %a, %a : memref<0xi32>, memref<0xi32>
}
memref.global "private" constant @seven : !t = dense<7>
func.func @global() -> !t {
  %a = memref.get_global @seven : !t
  // CHECK: :[[@LINE+1]]:3: unproved: func.return may return cells of an argument or a global
  return %a : !t
}
func.func @other_argument(%a: !t, %b: !t) -> !t {
  memref.copy %a, %b : !t to !t
  // CHECK: :[[@LINE+1]]:3: unproved: func.return may return cells of an argument
  return %b : !t
}
func.func @other_cells(%a: memref<4xi32>, %x: i32) -> !window {
  %first = arith.constant 2 : index
  linalg.fill ins(%x : i32) outs(%a : memref<4xi32>)
  %w = memref.subview %a[%first] [2] [1] : memref<4xi32> to !window
  // CHECK: :[[@LINE+1]]:3: unproved: func.return may return cells of an argument
  return %w : !window
}
func.func @less_aligned() -> !t {
  %a = memref.alloc() {alignment = 16} : !t
  // CHECK: :[[@LINE+1]]:3: unproved: func.return may return a buffer that is less aligned
  return %a : !t
}
// CHECK: :[[@LINE+1]]:1: unproved: func.func is less visible than before
func.func private @hidden() { return }
// CHECK: :[[@LINE+1]]:1: unproved: func.func {{.*}} is linked in another way
func.func @wrapper_lost() { return }
func.func @freed_elsewhere(%a: !t, %p: i1, %q: i1) {
  // CHECK: :[[@LINE+1]]:15: unproved: memref.dealloc may free an argument
  scf.if %q { memref.dealloc %a : !t }
  return
}

// CHECK: {{^}}unproved:
func.func @more_aligned() -> !t {
  %a = memref.alloc() {alignment = 64} : !t
  return %a : !t
}
func.func @copied_if_borrowed(%a: !t, %p: i1) -> !t {
  %r = scf.if %p -> !t {
    %c = bufferization.clone %a : !t to !t
    scf.yield %c : !t
  } else {
    %b = memref.alloc() : !t
    scf.yield %b : !t
  }
  return %r : !t
}
func.func @still_borrowed(%a: !t, %x: i32) -> (!t, !t) {
  memref.store %x, %a[] : !t
  return %a, %a : !t, !t
}
func.func @wrapper_added() attributes {llvm.emit_c_interface} { return }
