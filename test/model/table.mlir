// RUN: %exits(1) bufx-lint --split-input-file %s > %t
// RUN: %brief %t | FileCheck %s --implicit-check-not=error: --implicit-check-not=unproved:

func.func @send(%comm: !mpi.comm, %rank: i32) {
  %a = memref.alloc() : memref<4xf32>
  mpi.send(%a, %rank, %rank, %comm) : memref<4xf32>, i32, i32
  memref.dealloc %a : memref<4xf32>
  return
}

func.func @send_freed(%comm: !mpi.comm, %rank: i32) {
  %a = memref.alloc() : memref<4xf32>
  memref.dealloc %a : memref<4xf32>
  // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}} [use-after-free]
  mpi.send(%a, %rank, %rank, %comm) : memref<4xf32>, i32, i32
  return
}

// -----

func.func @freed_before_the_wait(%comm: !mpi.comm, %rank: i32) {
  %a = memref.alloc() : memref<4xf32>
  // CHECK: :[[@LINE+1]]:{{.*}} unproved: {{.*}}mpi.isend{{.*}} [unknown-op]
  %request = mpi.isend(%a, %rank, %rank, %comm) : memref<4xf32>, i32, i32 -> !mpi.request
  memref.dealloc %a : memref<4xf32>
  mpi.wait(%request) : !mpi.request
  return
}

// -----

// Reshaping reads the shape, but not the source.
func.func @reshape_freed(%shape: memref<1xindex>) {
  %a = memref.alloc() : memref<2x2xf32>
  memref.dealloc %a : memref<2x2xf32>
  %flat = memref.reshape %a(%shape) : (memref<2x2xf32>, memref<1xindex>) -> memref<4xf32>
  return
}

func.func @reshape_by_freed(%a: memref<2x2xf32>) {
  %shape = memref.alloc() : memref<1xindex>
  memref.dealloc %shape : memref<1xindex>
  // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}} [use-after-free]
  %flat = memref.reshape %a(%shape) : (memref<2x2xf32>, memref<1xindex>) -> memref<4xf32>
  return
}

// -----

func.func @freed_through_cast() {
  %a = memref.alloc() : memref<4xf32>
  %cast = builtin.unrealized_conversion_cast %a : memref<4xf32> to memref<4xi32>
  memref.dealloc %cast : memref<4xi32>
  return
}

func.func @freed_under_both_names() {
  %a = memref.alloc() : memref<4xf32>
  %cast = builtin.unrealized_conversion_cast %a : memref<4xf32> to memref<4xi32>
  memref.dealloc %cast : memref<4xi32>
  // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}} [double-free]
  memref.dealloc %a : memref<4xf32>
  return
}

// -----

ml_program.global private mutable @slot : memref<4xf32>

// The op's effects say only that it writes, which would make this a leak.
func.func @kept_in_global() {
  %a = memref.alloc() : memref<4xf32>
  // CHECK: :[[@LINE+1]]:{{.*}} unproved: {{.*}}ml_program.global_store{{.*}} [unknown-op]
  ml_program.global_store @slot = %a : memref<4xf32>
  return
}

// -----

func.func @storage_of_freed_tensor(%i: index) -> f32 {
  %tensor = bufferization.alloc_tensor() : tensor<4xf32>
  // CHECK: :[[@LINE+1]]:{{.*}} unproved: {{.*}}bufferization.to_buffer{{.*}} [unknown-op]
  %a = bufferization.to_buffer %tensor : tensor<4xf32> to memref<4xf32>
  bufferization.dealloc_tensor %tensor : tensor<4xf32>
  %x = memref.load %a[%i] : memref<4xf32>
  return %x : f32
}

// -----

func.func @malloc_in_c(%size: !emitc.size_t) {
  // CHECK: :[[@LINE+1]]:{{.*}} unproved: {{.*}} [lowered-allocation]
  %p = emitc.call_opaque "malloc"(%size) : (!emitc.size_t) -> !emitc.ptr<i8>
  return
}
