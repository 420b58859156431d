// The body of a linalg op runs, and may use buffers from outside.
// RUN: %exits(1) bufx-lint %s | %brief \
// RUN:   | FileCheck %s --implicit-check-not='{{error|warning|unproved}}: '

#id = affine_map<(i) -> (i)>

func.func @clean(%out: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %a = memref.alloc() : memref<4xf32>
  linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%out : memref<4xf32>) {
  ^bb0(%old: f32):
    %x = memref.load %a[%c0] : memref<4xf32>
    linalg.yield %x : f32
  }
  memref.dealloc %a : memref<4xf32>
  return
}

func.func @faulty(%out: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %a = memref.alloc() : memref<4xf32>
  memref.dealloc %a : memref<4xf32>
  linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%out : memref<4xf32>) {
  ^bb0(%old: f32):
    // CHECK: :[[@LINE+2]]:10: error: {{.*}} [use-after-free]
    // CHECK-NEXT: witness: call @faulty{{$}}
    %x = memref.load %a[%c0] : memref<4xf32>
    linalg.yield %x : f32
  }
  return
}
// CHECK: {{^}}faulty:
