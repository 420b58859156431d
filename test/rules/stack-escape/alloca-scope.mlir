// An alloca ends with the memref.alloca_scope around it.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func private @use(memref<4xf32>)

func.func @clean() {
  %a = memref.alloca() : memref<4xf32>
  %r = memref.alloca_scope -> memref<4xf32> {
    memref.alloca_scope.return %a : memref<4xf32>
  }
  func.call @use(%r) : (memref<4xf32>) -> ()
  return
}

func.func @faulty() {
  %r = memref.alloca_scope -> memref<4xf32> {
    %a = memref.alloca() : memref<4xf32>
    memref.alloca_scope.return %a : memref<4xf32>
  }
  // CHECK: :[[@LINE+2]]:3: error: {{.*}} [stack-escape]
  // CHECK-NEXT: witness: call @faulty{{$}}
  func.call @use(%r) : (memref<4xf32>) -> ()
  return
}
// CHECK: {{^}}faulty:
