// Each key of an op's model lets a fault be shown.

// RUN: %exits(1) bufx-lint --config=%S/Inputs/pool.yaml %s > %t
// RUN: %brief %t | FileCheck %s --implicit-check-not='.mlir:{{.*}}: {{error|unproved}}:'

func.func @allocates() {
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: error: {{.*}} [leak]
  %a = "pool.get"() : () -> memref<f32>
  return
}

func.func @frees() {
  %a = "pool.get"() : () -> memref<f32>
  "pool.put"(%a) : (memref<f32>) -> ()
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: error: {{.*}} [double-free]
  "pool.put"(%a) : (memref<f32>) -> ()
  return
}

func.func @allocator() {
  %a = "pool.get"() : () -> memref<f32>
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: error: {{.*}} [mismatched-free]
  memref.dealloc %a : memref<f32>
  return
}

func.func @views() {
  %a = "pool.get"() : () -> memref<f32>
  %v = "pool.slice"(%a) : (memref<f32>) -> memref<f32>
  "pool.put"(%a) : (memref<f32>) -> ()
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: error: {{.*}} [use-after-free]
  %x = memref.load %v[] : memref<f32>
  return
}

func.func @borrows_listed() {
  %a = "pool.get"() : () -> memref<f32>
  %c = arith.constant 0.0 : f32
  "pool.put"(%a) : (memref<f32>) -> ()
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: error: {{.*}} [use-after-free]
  "pool.fill"(%c, %a) : (f32, memref<f32>) -> ()
  return
}

func.func @borrows_all() {
  %a = "pool.get"() : () -> memref<f32>
  %b = memref.alloca() : memref<f32>
  "pool.put"(%a) : (memref<f32>) -> ()
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: error: {{.*}} [use-after-free]
  "accel.run"(%b, %a) : (memref<f32>, memref<f32>) -> ()
  return
}

func.func @once() {
  %a = "pool.get"() : () -> memref<f32>
  "pool.scope"() ({
    "pool.put"(%a) : (memref<f32>) -> ()
    "pool.end"() : () -> ()
  }) : () -> ()
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: error: {{.*}} [double-free]
  "pool.put"(%a) : (memref<f32>) -> ()
  return
}

func.func @maybe() {
  %a = "pool.get"() : () -> memref<f32>
  "pool.try"() ({
    %x = memref.load %a[] : memref<f32>
    "pool.end"() : () -> ()
  }) : () -> ()
  "pool.put"(%a) : (memref<f32>) -> ()
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: error: {{.*}} [double-free]
  "pool.put"(%a) : (memref<f32>) -> ()
  return
}

func.func @loop() {
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: error: {{.*}} [leak]
  %a = "pool.get"() : () -> memref<f32>
  "pool.repeat"() ({
    %x = memref.load %a[] : memref<f32>
    "pool.end"() : () -> ()
  }) : () -> ()
  return
}
