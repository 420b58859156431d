// What a model leaves open is neither proved nor an error.

// RUN: %exits(3) bufx-lint --config=%S/Inputs/pool.yaml %s > %t
// RUN: %brief %t | FileCheck %s --implicit-check-not='.mlir:{{.*}}: {{error|unproved}}:'

func.func @operand_left_out() {
  %a = "pool.get"() : () -> memref<f32>
  %b = memref.alloca() : memref<f32>
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: unproved: {{.*}} [unknown-op]
  "pool.put"(%a, %b) : (memref<f32>, memref<f32>) -> ()
  return
}

func.func @result_left_out() {
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: unproved: {{.*}} [unknown-op]
  %a = "accel.make"() : () -> memref<f32>
  return
}

func.func @frees_what_was_lent() {
  %a = "pool.peek"() : () -> memref<f32>
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: unproved: {{.*}} [unknown-owner]
  memref.dealloc %a : memref<f32>
  return
}

func.func @may_not_run() {
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: unproved: {{.*}} [leak]
  %a = "pool.get"() : () -> memref<f32>
  "pool.try"() ({
    "pool.put"(%a) : (memref<f32>) -> ()
    "pool.end"() : () -> ()
  }) : () -> ()
  return
}

func.func @may_run_twice() {
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: unproved: {{.*}} [leak]
  %a = "pool.get"() : () -> memref<f32>
  "pool.repeat"() ({
    // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: unproved: {{.*}} [double-free]
    "pool.put"(%a) : (memref<f32>) -> ()
    "pool.end"() : () -> ()
  }) : () -> ()
  return
}
