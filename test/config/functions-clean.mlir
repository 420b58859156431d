// Models of functions let right programs be proved.

// RUN: %exits(0) bufx-lint --config=%S/Inputs/pool.yaml %s > %t
// RUN: FileCheck %s < %t
// CHECK: assumed: The models in {{.*}}pool.yaml are true.
// CHECK: proved: no lifetime error

func.func private @acquire() -> memref<f32>
func.func private @release_buffer(memref<f32>)
func.func private @get_shared() -> memref<f32>
func.func private @align_up(memref<f32>) -> memref<f32>
func.func private @align_nothing(%a: memref<f32>) {
  return
}

func.func @allocates_and_frees() {
  %a = func.call @acquire() : () -> memref<f32>
  func.call @release_buffer(%a) : (memref<f32>) -> ()
  return
}

func.func @lends() {
  %a = func.call @get_shared() : () -> memref<f32>
  %x = memref.load %a[] : memref<f32>
  return
}

func.func @views() {
  %a = memref.alloc() : memref<f32>
  %v = func.call @align_up(%a) : (memref<f32>) -> memref<f32>
  %x = memref.load %v[] : memref<f32>
  memref.dealloc %a : memref<f32>
  return
}

func.func @body_wins() {
  %a = memref.alloc() : memref<f32>
  func.call @align_nothing(%a) : (memref<f32>) -> ()
  memref.dealloc %a : memref<f32>
  return
}
