// Each key of an op's model lets a right program be proved.

// RUN: %exits(0) bufx-lint --config=%S/Inputs/pool.yaml %s > %t
// RUN: FileCheck %s < %t
// CHECK: assumed: The models in {{.*}}pool.yaml are true.
// CHECK: proved: no lifetime error

func.func @allocates_and_frees() {
  %a = "pool.get"() : () -> memref<f32>
  "pool.put"(%a) : (memref<f32>) -> ()
  return
}

func.func @views() {
  %a = "pool.get"() : () -> memref<f32>
  %v = "pool.slice"(%a) : (memref<f32>) -> memref<f32>
  %x = memref.load %v[] : memref<f32>
  "pool.put"(%a) : (memref<f32>) -> ()
  return
}

func.func @lends() {
  %a = "pool.peek"() : () -> memref<f32>
  %x = memref.load %a[] : memref<f32>
  return
}

func.func @borrows_listed() {
  %a = "pool.get"() : () -> memref<f32>
  %c = arith.constant 0.0 : f32
  "pool.fill"(%c, %a) : (f32, memref<f32>) -> ()
  "pool.put"(%a) : (memref<f32>) -> ()
  return
}

func.func @borrows_all() {
  %a = "pool.get"() : () -> memref<f32>
  %b = memref.alloca() : memref<f32>
  "accel.run"(%a, %b) : (memref<f32>, memref<f32>) -> ()
  "pool.put"(%a) : (memref<f32>) -> ()
  return
}

func.func @longest_pattern() {
  %a = memref.alloc() : memref<f32>
  "accel.mem.touch"(%a) : (memref<f32>) -> ()
  "accel.mem.drop"(%a) : (memref<f32>) -> ()
  return
}

func.func @once() {
  %a = "pool.get"() : () -> memref<f32>
  "pool.scope"() ({
    "pool.put"(%a) : (memref<f32>) -> ()
    "pool.end"() : () -> ()
  }) : () -> ()
  return
}

func.func @maybe() {
  %a = "pool.get"() : () -> memref<f32>
  "pool.try"() ({
    %x = memref.load %a[] : memref<f32>
    "pool.end"() : () -> ()
  }) : () -> ()
  "pool.put"(%a) : (memref<f32>) -> ()
  return
}

func.func @loop() {
  "pool.repeat"() ({
    %a = "pool.get"() : () -> memref<f32>
    "pool.put"(%a) : (memref<f32>) -> ()
    "pool.end"() : () -> ()
  }) : () -> ()
  return
}
