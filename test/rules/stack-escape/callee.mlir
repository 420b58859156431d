// A callee may hand back its caller's stack buffer, but not its own.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func private @use(memref<4xf32>)

func.func private @pick(%own: i1, %given: memref<4xf32>) -> memref<4xf32> {
  %a = memref.alloca() : memref<4xf32>
  %r = arith.select %own, %a, %given : memref<4xf32>
  return %r : memref<4xf32>
}

func.func @clean() {
  %false = arith.constant false
  %a = memref.alloca() : memref<4xf32>
  %r = func.call @pick(%false, %a) : (i1, memref<4xf32>) -> memref<4xf32>
  func.call @use(%r) : (memref<4xf32>) -> ()
  return
}

func.func @faulty(%own: i1) {
  %a = memref.alloca() : memref<4xf32>
  %r = func.call @pick(%own, %a) : (i1, memref<4xf32>) -> memref<4xf32>
  // CHECK: :[[@LINE+2]]:3: error: {{.*}} [stack-escape]
  // CHECK-NEXT: witness: call @faulty with %own = true{{$}}
  func.call @use(%r) : (memref<4xf32>) -> ()
  return
}
// CHECK: {{^}}faulty:
