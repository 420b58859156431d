// A function must not return while a task uses its stack buffer.
// RUN: %exits(1) bufx-lint %s | FileCheck %s

func.func private @use(memref<4xf32>)
func.func @f() -> !async.token {
  %a = memref.alloca() : memref<4xf32>
  %u = async.execute {
    func.call @use(%a) : (memref<4xf32>) -> ()
    async.yield
  }
  return %u : !async.token
}

// CHECK: error: {{.*}} [in-flight]
