// An async gpu.dealloc must depend on the copy that uses its buffer.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

func.func @clean(%host: memref<4xf32>) {
  %start = gpu.wait async
  %a, %made = gpu.alloc async [%start] () : memref<4xf32>
  %copied = gpu.memcpy async [%made] %a, %host : memref<4xf32>, memref<4xf32>
  %freed = gpu.dealloc async [%copied] %a : memref<4xf32>
  gpu.wait [%copied, %freed]
  return
}

func.func @faulty(%host: memref<4xf32>) {
  %start = gpu.wait async
  %a, %made = gpu.alloc async [%start] () : memref<4xf32>
  %copied = gpu.memcpy async [%made] %a, %host : memref<4xf32>, memref<4xf32>
  // CHECK: :[[@LINE+2]]:12: error: {{.*}} [in-flight]
  // CHECK-NEXT: witness: call @faulty{{$}}
  %freed = gpu.dealloc async [%made] %a : memref<4xf32>
  gpu.wait [%copied, %freed]
  return
}
// CHECK: {{^}}faulty:
