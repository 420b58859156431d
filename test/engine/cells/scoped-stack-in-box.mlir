// A stack buffer that is kept in memory still ends with its scope.
// RUN: %exits(1) bufx-lint %s | FileCheck %s

func.func private @use(memref<4xf32>)
func.func @f() {
  %box = memref.alloca() : memref<memref<4xf32>>
  memref.alloca_scope {
    %a = memref.alloca() : memref<4xf32>
    memref.store %a, %box[] : memref<memref<4xf32>>
  }
  %b = memref.load %box[] : memref<memref<4xf32>>
  // CHECK: :[[@LINE+2]]:3: error: {{.*}} [stack-escape]
  // CHECK: witness: call @f
  func.call @use(%b) : (memref<4xf32>) -> ()
  return
}
