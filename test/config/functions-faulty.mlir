// Models of functions let faults be shown, but not through a function value.

// RUN: %exits(1) bufx-lint --config=%S/Inputs/pool.yaml %s > %t
// RUN: %brief %t | FileCheck %s --implicit-check-not='.mlir:{{.*}}: {{error|unproved}}:'

func.func private @acquire() -> memref<f32>
func.func private @release_buffer(memref<f32>)
func.func private @get_shared() -> memref<f32>
func.func private @align_up(memref<f32>) -> memref<f32>

func.func @allocates() {
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: error: {{.*}} [leak]
  %a = func.call @acquire() : () -> memref<f32>
  return
}

func.func @frees() {
  %a = memref.alloc() : memref<f32>
  func.call @release_buffer(%a) : (memref<f32>) -> ()
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: error: {{.*}} [double-free]
  memref.dealloc %a : memref<f32>
  return
}

func.func @views() {
  %a = memref.alloc() : memref<f32>
  %v = func.call @align_up(%a) : (memref<f32>) -> memref<f32>
  memref.dealloc %a : memref<f32>
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: error: {{.*}} [use-after-free]
  %x = memref.load %v[] : memref<f32>
  return
}

func.func @lends() {
  %a = func.call @get_shared() : () -> memref<f32>
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: unproved: {{.*}} [unknown-owner]
  memref.dealloc %a : memref<f32>
  return
}

func.func @indirect() {
  %a = memref.alloc() : memref<f32>
  %f = func.constant @release_buffer : (memref<f32>) -> ()
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: unproved: {{.*}} [unknown-op]
  func.call_indirect %f(%a) : (memref<f32>) -> ()
  return
}
