// RUN: bufx-query %s | FileCheck %s

// CHECK: @task: hoist buffer to loop: unknown race task
func.func @task(%n: index, %x: i32, %group: !async.group) {
  affine.for %i = 0 to %n {
    %m = memref.alloca() {id = "buffer", hoist = ["loop"]} : memref<i32>
    %token = async.execute attributes {id = "task"} {
      memref.store %x, %m[] : memref<i32>
      async.yield
    }
    async.add_to_group %token, %group : !async.token
  } {id = "loop"}
  async.await_all %group
  return
}

// CHECK: @awaited_task: hoist buffer to loop: yes
func.func @awaited_task(%n: index, %x: i32) {
  affine.for %i = 0 to %n {
    %m = memref.alloca() {id = "buffer", hoist = ["loop"]} : memref<i32>
    %token = async.execute {
      memref.store %x, %m[] : memref<i32>
      async.yield
    }
    async.await %token : !async.token
  } {id = "loop"}
  return
}

// CHECK: @transfers: hoist awaited to loop: yes
// CHECK: @transfers: hoist pending to loop: unknown race memref.dma_start
func.func @transfers(%a: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %tags = memref.alloca() : memref<5xi32>
  affine.for %i = 0 to 4 {
    %m = memref.alloca() {id = "awaited", hoist = ["loop"]} : memref<4xi32, 1>
    %k = memref.alloca() {id = "pending", hoist = ["loop"]} : memref<4xi32, 1>
    memref.dma_start %a[%c0], %m[%c0], %c4, %tags[%c4] : memref<4xi32>, memref<4xi32, 1>, memref<5xi32>
    memref.dma_wait %tags[%c4], %c4 : memref<5xi32>
    memref.dma_start %a[%c0], %k[%c0], %c4, %tags[%i] : memref<4xi32>, memref<4xi32, 1>, memref<5xi32>
  } {id = "loop"}
  affine.for %i = 0 to 4 {
    memref.dma_wait %tags[%i], %c4 : memref<5xi32>
  }
  return
}

// The loop may be empty just when the unknown op has freed the buffer.
// CHECK: @freed_unseen: hoist load to loop: unknown speculation release
func.func @freed_unseen(%a: memref<i32>, %n: index) {
  "my.release"(%a, %n) {id = "release"} : (memref<i32>, index) -> ()
  affine.for %i = 0 to %n {
    %v = memref.load %a[] {id = "load", hoist = ["loop"]} : memref<i32>
  } {id = "loop"}
  return
}
