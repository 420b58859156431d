// The parent goes on, whether or not its task has aborted yet.
// RUN: not bufx-lint %s | FileCheck %s

func.func @f(%c: i1) {
  %t = async.execute {
    cf.assert %c, "bad"
    async.yield
  }
  %a = memref.alloc() : memref<4xf32>
  memref.dealloc %a : memref<4xf32>
  scf.if %c {
  } else {
    memref.dealloc %a : memref<4xf32>
  }
  async.await %t : !async.token
  return
}

// CHECK: {{^(faulty|unproved)}}:
