// A stack scope must not end while a task uses its buffer.
// RUN: %exits(1) bufx-lint %s | FileCheck %s

func.func private @use(memref<4xf32>)
func.func @f() {
  %t = memref.alloca_scope -> !async.token {
    %a = memref.alloca() : memref<4xf32>
    %u = async.execute {
      func.call @use(%a) : (memref<4xf32>) -> ()
      async.yield
    }
    memref.alloca_scope.return %u : !async.token
  }
  async.await %t : !async.token
  return
}

// CHECK: error: {{.*}} [in-flight]
