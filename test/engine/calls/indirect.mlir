// An indirect call goes to the function that was selected.
// RUN: %exits(1) bufx-lint --disable=frees-argument %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func private @release(%a: memref<4xf32>) {
  memref.dealloc %a : memref<4xf32>
  return
}

func.func private @keep(%a: memref<4xf32>) {
  return
}

func.func @clean(%c: i1) {
  %release = func.constant @release : (memref<4xf32>) -> ()
  %keep = func.constant @keep : (memref<4xf32>) -> ()
  %callee = arith.select %c, %keep, %release : (memref<4xf32>) -> ()
  %a = memref.alloc() : memref<4xf32>
  func.call_indirect %callee(%a) : (memref<4xf32>) -> ()
  scf.if %c {
    memref.dealloc %a : memref<4xf32>
  }
  return
}

func.func @faulty(%c: i1) {
  %release = func.constant @release : (memref<4xf32>) -> ()
  %keep = func.constant @keep : (memref<4xf32>) -> ()
  %callee = arith.select %c, %keep, %release : (memref<4xf32>) -> ()
  %a = memref.alloc() : memref<4xf32>
  func.call_indirect %callee(%a) : (memref<4xf32>) -> ()
  // CHECK: :[[@LINE+2]]:3: error: {{.*}} [double-free]
  // CHECK-NEXT: witness: call @faulty with %c = false{{$}}
  memref.dealloc %a : memref<4xf32>
  return
}
// CHECK: {{^}}faulty:
