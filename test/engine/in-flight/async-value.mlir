// A buffer that a task yields belongs to whoever awaits it.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean() {
  %t, %value = async.execute -> !async.value<memref<4xf32>> {
    %a = memref.alloc() : memref<4xf32>
    async.yield %a : memref<4xf32>
  }
  %b = async.await %value : !async.value<memref<4xf32>>
  memref.dealloc %b : memref<4xf32>
  return
}

func.func @faulty() {
  %t, %value = async.execute -> !async.value<memref<4xf32>> {
    // CHECK: :[[@LINE+2]]:10: error: {{.*}} [leak]
    // CHECK-NEXT: witness: call @faulty{{$}}
    %a = memref.alloc() : memref<4xf32>
    async.yield %a : memref<4xf32>
  }
  %b = async.await %value : !async.value<memref<4xf32>>
  return
}
// CHECK: {{^}}faulty:
