// async.call may return before the callee has run.
// RUN: not bufx-lint %s | FileCheck %s

func.func private @use(memref<4xf32>)
async.func private @work(%a: memref<4xf32>, %go: !async.token) -> !async.token {
  async.await %go : !async.token
  func.call @use(%a) : (memref<4xf32>) -> ()
  async.return
}

func.func @f(%go: !async.token) {
  %a = memref.alloc() : memref<4xf32>
  %t = async.call @work(%a, %go) : (memref<4xf32>, !async.token) -> !async.token
  memref.dealloc %a : memref<4xf32>
  async.await %t : !async.token
  return
}

// CHECK: {{^(faulty|unproved)}}:
