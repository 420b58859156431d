// A task's token does not cover the tasks that it starts and leaves running.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func private @use(memref<4xf32>)

func.func @clean() {
  %a = memref.alloc() : memref<4xf32>
  %outer = async.execute {
    %inner = async.execute {
      func.call @use(%a) : (memref<4xf32>) -> ()
      async.yield
    }
    async.await %inner : !async.token
    async.yield
  }
  async.await %outer : !async.token
  memref.dealloc %a : memref<4xf32>
  return
}

func.func @faulty() {
  %a = memref.alloc() : memref<4xf32>
  %outer = async.execute {
    %inner = async.execute {
      func.call @use(%a) : (memref<4xf32>) -> ()
      async.yield
    }
    async.yield
  }
  async.await %outer : !async.token
  // CHECK: :[[@LINE+2]]:3: error: {{.*}} [in-flight]
  // CHECK-NEXT: witness: call @faulty{{$}}
  memref.dealloc %a : memref<4xf32>
  return
}
// CHECK: {{^}}faulty:
