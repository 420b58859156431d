// RUN: bufx-query %s | FileCheck %s --match-full-lines

// CHECK:      @f: multibuffer refilled: yes
// CHECK-NEXT: @f: multibuffer partly: no carries-data stale
// CHECK-NEXT: @f: multibuffer liveOut: no used-outside last
// CHECK-NEXT: @f: multibuffer hidden: unknown unsupported my.op
func.func @f(%A: memref<8xi32>, %n: index, %x: i32) -> i32 {
  %refilled = memref.alloc() {id = "refilled", multibuffer = "loop"} : memref<8xi32>
  %partly = memref.alloc() {id = "partly", multibuffer = "loop"} : memref<8xi32>
  %liveOut = memref.alloc() {id = "liveOut", multibuffer = "loop"} : memref<8xi32>
  %hidden = memref.alloc() {id = "hidden", multibuffer = "loop"} : memref<8xi32>
  %view = memref.cast %liveOut : memref<8xi32> to memref<?xi32>
  affine.for %i = 0 to %n {
    memref.copy %A, %refilled : memref<8xi32> to memref<8xi32>
    %a = affine.load %refilled[%i mod 8] : memref<8xi32>
    affine.store %a, %partly[%i mod 8] : memref<8xi32>
    %b = affine.load %partly[0] {id = "stale"} : memref<8xi32>
    affine.store %b, %liveOut[0] : memref<8xi32>
    "my.op"(%hidden) : (memref<8xi32>) -> ()
  } {id = "loop"}
  %r = affine.load %view[0] {id = "last"} : memref<?xi32>
  memref.dealloc %refilled : memref<8xi32>
  return %r : i32
}
