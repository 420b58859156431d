// RUN: bufx-query %s | FileCheck %s --match-full-lines

// CHECK:      @f: hoist apart to while: yes
// CHECK-NEXT: @f: hoist written to while: unknown clobber store
// CHECK-NEXT: @f: hoist sized to while: unknown speculation while
// CHECK-NEXT: @f: hoist scratch to while: yes with free
func.func @f(%A: memref<2xi32>, %B: memref<?xi32>) {
  scf.while : () -> () {
    %more = func.call @again() : () -> i1
    scf.condition(%more)
  } do {
    %apart = affine.load %A[1] {id = "apart", hoist = ["while"]} : memref<2xi32>
    %written = affine.load %A[0] {id = "written", hoist = ["while"]} : memref<2xi32>
    %sized = affine.load %B[0] {id = "sized", hoist = ["while"]} : memref<?xi32>
    %scratch = memref.alloc() {id = "scratch", hoist = ["while"]} : memref<i32>
    affine.store %apart, %A[0] {id = "store"} : memref<2xi32>
    memref.dealloc %scratch {id = "free"} : memref<i32>
    scf.yield
  } attributes {id = "while"}
  return
}
func.func private @again() -> i1
