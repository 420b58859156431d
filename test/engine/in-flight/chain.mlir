// Waiting for the last task is enough only if each depends on the one before.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func private @use(memref<4xf32>)

func.func @clean(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.alloc() : memref<4xf32>
  %start = async.execute {
    async.yield
  }
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%before = %start) -> !async.token {
    %t = async.execute [%before] {
      func.call @use(%a) : (memref<4xf32>) -> ()
      async.yield
    }
    scf.yield %t : !async.token
  }
  async.await %last : !async.token
  memref.dealloc %a : memref<4xf32>
  return
}

func.func @faulty(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.alloc() : memref<4xf32>
  %start = async.execute {
    async.yield
  }
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%before = %start) -> !async.token {
    %t = async.execute {
      func.call @use(%a) : (memref<4xf32>) -> ()
      async.yield
    }
    scf.yield %t : !async.token
  }
  async.await %last : !async.token
  // CHECK: :[[@LINE+2]]:3: error: {{.*}} [in-flight]
  // CHECK-NEXT: witness: call @faulty with %n = 2{{$}}
  memref.dealloc %a : memref<4xf32>
  return
}
// CHECK: {{^}}faulty:
